// https://drafts.csswg.org/selectors/#grammar

#include <unicode/unistr.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <map>

#include "common/text.h"
#include "renderer-process/style/selector.h"

namespace bulkhead::style {
namespace {

struct InvalidSelector {};

// The pseudo-classes without arguments, as the simple selectors that they stand for.
const std::map<std::string_view, std::vector<SimpleSelector>>& plain_pseudo_classes() {
  constexpr NthSelector kFirst{};
  constexpr NthSelector kLast{.from_end = true};
  constexpr NthSelector kFirstOfType{.of_type = true};
  constexpr NthSelector kLastOfType{.from_end = true, .of_type = true};
  using State = StateSelector;
  static const std::map<std::string_view, std::vector<SimpleSelector>> table{
      {"first-child", {kFirst}},         {"last-child", {kLast}},
      {"only-child", {kFirst, kLast}},   {"first-of-type", {kFirstOfType}},
      {"last-of-type", {kLastOfType}},   {"only-of-type", {kFirstOfType, kLastOfType}},
      {"root", {State::root}},           {"scope", {State::scope}},
      {"empty", {State::empty}},         {"checked", {State::checked}},
      {"disabled", {State::disabled}},   {"enabled", {State::enabled}},
      {"link", {State::link}},           {"any-link", {State::link}},
      {"defined", {State::always}},      {"visited", {State::never}},
      {"hover", {State::never}},         {"active", {State::never}},
      {"focus", {State::never}},         {"focus-within", {State::never}},
      {"focus-visible", {State::never}}, {"before", {State::never}},
      {"after", {State::never}}};
  return table;
}

bool is_name_start(char c) {
  return is_ascii_alpha(c) || c == '_' || c == '\\' || static_cast<unsigned char>(c) >= 0x80;
}

int parse_signed(std::string_view text) {
  if (text.starts_with('+')) text.remove_prefix(1);
  int number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size()) throw InvalidSelector();
  return number;
}

// https://drafts.csswg.org/css-syntax/#anb-microsyntax
NthSelector parse_nth(std::string text) {
  std::erase_if(text, is_ascii_whitespace);
  if (text == "odd") return {2, 1};
  if (text == "even") return {2, 0};
  const std::size_t n = text.find('n');
  if (n == std::string::npos) return {0, parse_signed(text)};
  std::string step = text.substr(0, n);
  if (step.empty() || step == "+" || step == "-") step += '1';
  return {parse_signed(step), n + 1 == text.size() ? 0 : parse_signed(text.substr(n + 1))};
}

class SelectorParser {
 public:
  explicit SelectorParser(std::string_view text) : rest_(text) {}

  SelectorList parse_all() {
    SelectorList selectors = parse_list(false);
    if (!rest_.empty()) throw InvalidSelector();
    return selectors;
  }

 private:
  char peek(std::size_t ahead = 0) const { return ahead < rest_.size() ? rest_[ahead] : '\0'; }

  bool skip(std::string_view expected) {
    if (!rest_.starts_with(expected)) return false;
    rest_.remove_prefix(expected.size());
    return true;
  }

  bool skip_whitespace() {
    const std::size_t count = std::min(rest_.find_first_not_of(kAsciiWhitespace), rest_.size());
    rest_.remove_prefix(count);
    return count > 0;
  }

  // The end of the text closes whatever is open.
  void close(std::string_view bracket) {
    skip_whitespace();
    if (!skip(bracket) && !rest_.empty()) throw InvalidSelector();
  }

  // One character, or one escape: https://drafts.csswg.org/css-syntax/#consume-escaped-code-point
  void take_character(std::string& text) {
    if (skip("\\") && std::isxdigit(static_cast<unsigned char>(peek())) != 0) {
      UChar32 code_point = 0;
      const std::string_view digits = rest_.substr(0, 6);
      rest_.remove_prefix(std::from_chars(digits.begin(), digits.end(), code_point, 16).ptr - digits.begin());
      skip(" ");
      icu::UnicodeString(code_point == 0 || code_point > 0x10ffff ? 0xfffd : code_point).toUTF8String(text);
    } else if (!rest_.empty()) {
      text += rest_.front();
      rest_.remove_prefix(1);
    }
  }

  bool at_identifier() const {
    return is_name_start(peek()) || (peek() == '-' && (is_name_start(peek(1)) || peek(1) == '-'));
  }

  std::string parse_identifier() {
    if (!at_identifier()) throw InvalidSelector();
    std::string name;
    while (is_name_start(peek()) || is_ascii_digit(peek()) || peek() == '-') {
      take_character(name);
    }
    return name;
  }

  std::string parse_string_or_identifier() {
    const std::string quote(1, peek());
    if (!skip("\"") && !skip("'")) return parse_identifier();
    std::string text;
    while (!rest_.empty() && !skip(quote)) {
      take_character(text);
    }
    return text;
  }

  SelectorList parse_list(bool is_relative) {
    SelectorList selectors;
    do {
      selectors.push_back(parse_complex(is_relative));
    } while (skip(","));
    return selectors;
  }

  std::optional<Combinator> parse_combinator() {
    if (skip(">")) return Combinator::child;
    if (skip("+")) return Combinator::next_sibling;
    if (skip("~")) return Combinator::later_sibling;
    return std::nullopt;
  }

  ComplexSelector parse_complex(bool is_relative) {
    ComplexSelector complex;
    while (true) {
      const bool after_space = skip_whitespace();
      const bool is_first = complex.compounds.empty();
      if (!is_first && (rest_.empty() || peek() == ',' || peek() == ')')) return complex;
      const std::optional<Combinator> combinator = parse_combinator();
      if (is_first ? combinator && !is_relative : !combinator && !after_space) throw InvalidSelector();
      skip_whitespace();
      complex.compounds.push_back({combinator.value_or(Combinator::descendant), parse_compound()});
    }
  }

  std::vector<SimpleSelector> parse_compound() {
    if (++compounds_ > kMostCompounds) throw InvalidSelector();
    std::vector<SimpleSelector> parts;
    if (skip("*")) {
      parts.emplace_back(StateSelector::always);
    } else if (at_identifier()) {
      parts.emplace_back(TypeSelector{parse_identifier()});
    }
    while (true) {
      if (skip("#")) {
        parts.emplace_back(AttributeSelector{"id", AttributeSelector::Match::equals, parse_identifier()});
      } else if (skip(".")) {
        parts.emplace_back(ClassSelector{parse_identifier()});
      } else if (skip("[")) {
        parts.emplace_back(parse_attribute());
      } else if (skip("::")) {
        parse_identifier();
        parts.emplace_back(StateSelector::never);
      } else if (skip(":")) {
        parse_pseudo_class(parts);
      } else if (parts.empty()) {
        throw InvalidSelector();
      } else {
        return parts;
      }
    }
  }

  AttributeSelector parse_attribute() {
    using Match = AttributeSelector::Match;
    constexpr std::pair<std::string_view, Match> kOperators[] = {
        {"=", Match::equals},       {"~=", Match::has_word},  {"|=", Match::language_prefix},
        {"^=", Match::starts_with}, {"$=", Match::ends_with}, {"*=", Match::contains}};
    skip_whitespace();
    AttributeSelector selector{parse_identifier()};
    skip_whitespace();
    for (const auto& [symbol, match] : kOperators) {
      if (!skip(symbol)) continue;
      skip_whitespace();
      selector.match = match;
      selector.value = parse_string_or_identifier();
      skip_whitespace();
      selector.ignores_case = skip("i") || skip("I") || selector.name == "type";
      break;
    }
    close("]");
    return selector;
  }

  void parse_pseudo_class(std::vector<SimpleSelector>& parts) {
    using Kind = LogicalSelector::Kind;
    const std::string name = to_ascii_lower(parse_identifier());
    if (!skip("(")) {
      const auto found = plain_pseudo_classes().find(name);
      if (found == plain_pseudo_classes().end()) throw InvalidSelector();
      parts.insert(parts.end(), found->second.begin(), found->second.end());
      return;
    }
    if (name == "is" || name == "where" || name == "not") {
      parts.emplace_back(LogicalSelector{name == "not" ? Kind::is_not : Kind::is, parse_list(false)});
    } else if (name == "has") {
      parts.emplace_back(LogicalSelector{Kind::has, parse_list(true)});
    } else if (name == "nth-child" || name == "nth-last-child" || name == "nth-of-type" ||
               name == "nth-last-of-type") {
      const std::string_view formula = rest_.substr(0, rest_.find(')'));
      rest_.remove_prefix(formula.size());
      NthSelector nth = parse_nth(to_ascii_lower(formula));
      nth.from_end = name.starts_with("nth-last");
      nth.of_type = name.ends_with("of-type");
      parts.emplace_back(nth);
    } else {
      throw InvalidSelector();
    }
    close(")");
  }

  std::string_view rest_;
  int compounds_ = 0;
};

}  // namespace

std::optional<SelectorList> parse_selectors(std::string_view text) {
  try {
    return SelectorParser(text).parse_all();
  } catch (const InvalidSelector&) {
    return std::nullopt;
  }
}

}  // namespace bulkhead::style
