// https://drafts.csswg.org/selectors/#grammar

#include <algorithm>
#include <charconv>

#include "common/overloaded.h"
#include "common/text.h"
#include "renderer-process/style/selectors/selector.h"
#include "renderer-process/style/syntax/token.h"

namespace bulkhead::style {
namespace {

struct InvalidSelector {};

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

Pseudo pseudo_element_named(const std::string& name) {
  constexpr std::string_view kUndrawn =
      "backdrop cue details-content file-selector-button first-letter first-line marker placeholder "
      "selection";
  if (name == "before") return Pseudo::before;
  if (name == "after") return Pseudo::after;
  if (name.starts_with("-webkit-") || std::ranges::count(split(kUndrawn), name) > 0) return Pseudo::other;
  throw InvalidSelector();
}

AttributeSelector parse_attribute(Tokens tokens) {
  using Match = AttributeSelector::Match;
  constexpr std::pair<std::string_view, Match> kOperators[] = {
      {"=", Match::equals},       {"~=", Match::has_word},  {"|=", Match::language_prefix},
      {"^=", Match::starts_with}, {"$=", Match::ends_with}, {"*=", Match::contains}};
  // HTML compares these attributes' values without regard to case.
  constexpr std::string_view kCaseless = "align dir lang method rel target type valign";
  if (tokens.empty() || tokens[0].kind != Token::Kind::identifier) throw InvalidSelector();
  AttributeSelector selector{tokens[0].text};
  if (tokens.size() == 1) return selector;

  const std::size_t value_at = tokens[1].is_delimiter('=') ? 2 : 3;
  if (tokens.size() <= value_at) throw InvalidSelector();
  const std::string symbol = spelling_of(tokens.subspan(1, value_at - 1));
  const auto* found = std::ranges::find(kOperators, symbol, [](const auto& entry) { return entry.first; });
  const Token& value = tokens[value_at];
  const Tokens flag = tokens.subspan(value_at + 1);
  const bool has_value = value.kind == Token::Kind::identifier || value.kind == Token::Kind::string;
  if (found == std::end(kOperators) || !has_value || !(flag.empty() || is_keyword(flag, "i")))
    throw InvalidSelector();
  selector.match = found->second;
  selector.value = value.text;
  selector.ignores_case = !flag.empty() || std::ranges::count(split(kCaseless), selector.name) > 0;
  return selector;
}

std::optional<Combinator> combinator_of(const Token& token) {
  if (token.is_delimiter('>')) return Combinator::child;
  if (token.is_delimiter('+')) return Combinator::next_sibling;
  if (token.is_delimiter('~')) return Combinator::later_sibling;
  return std::nullopt;
}

const Token& take(Tokens& tokens) {
  if (tokens.empty()) throw InvalidSelector();
  const Token& first = tokens[0];
  tokens = tokens.subspan(1);
  return first;
}

// The name that follows a "." or a ":" with no space between.
const Token& take_name(Tokens& tokens) {
  const Token& name = take(tokens);
  if (name.follows_space || (name.kind != Token::Kind::identifier && name.kind != Token::Kind::function))
    throw InvalidSelector();
  return name;
}

class SelectorParser {
 public:
  enum class ListKind { strict, forgiving, relative };

  SelectorList parse_list(Tokens tokens, ListKind kind) {
    SelectorList selectors;
    for (const Tokens part : split_at(tokens, ',')) {
      try {
        selectors.push_back(parse_complex(part, kind == ListKind::relative));
      } catch (const InvalidSelector&) {
        if (kind != ListKind::forgiving || compounds_ > kMostCompounds) throw;
      }
    }
    return selectors;
  }

 private:
  ComplexSelector parse_complex(Tokens tokens, bool is_relative) {
    if (tokens.empty()) throw InvalidSelector();
    ComplexSelector complex;
    while (!tokens.empty()) {
      const std::optional<Combinator> combinator = combinator_of(tokens[0]);
      const bool is_misplaced = combinator && complex.compounds.empty() && !is_relative;
      if (is_misplaced || complex.pseudo != Pseudo::none || ++compounds_ > kMostCompounds)
        throw InvalidSelector();
      if (combinator) take(tokens);
      complex.compounds.push_back({combinator.value_or(Combinator::descendant)});
      do {
        parse_simple(tokens, complex);
      } while (!tokens.empty() && !tokens[0].follows_space && !combinator_of(tokens[0]));
    }
    return complex;
  }

  void parse_simple(Tokens& tokens, ComplexSelector& complex) {
    std::vector<SimpleSelector>& parts = complex.compounds.back().parts;
    // Any namespace, which is what no prefix means too.
    if (tokens.size() > 2 && tokens[0].is_delimiter('*') && tokens[1].is_delimiter('|'))
      tokens = tokens.subspan(2);
    const Token& token = take(tokens);
    if (token.is_delimiter('*') && parts.empty()) {
      parts.emplace_back(StructureSelector::any);
    } else if (token.kind == Token::Kind::identifier && parts.empty()) {
      parts.emplace_back(TypeSelector{token.text});
    } else if (token.kind == Token::Kind::hash &&
               tokenize(token.spelling.substr(1))[0].kind == Token::Kind::identifier) {
      parts.emplace_back(IdSelector{token.text});
    } else if (token.is_delimiter('.') && !tokens.empty() && tokens[0].kind == Token::Kind::identifier) {
      parts.emplace_back(ClassSelector{take_name(tokens).text});
    } else if (token.is_block('[')) {
      parts.emplace_back(parse_attribute(token.children));
    } else if (token.is_delimiter(':')) {
      parse_pseudo(tokens, complex);
    } else {
      throw InvalidSelector();
    }
  }

  void parse_pseudo(Tokens& tokens, ComplexSelector& complex) {
    std::vector<SimpleSelector>& parts = complex.compounds.back().parts;
    const bool has_two_colons = !tokens.empty() && tokens[0].is_delimiter(':');
    if (has_two_colons) take(tokens);
    const Token& token = take_name(tokens);
    const std::string name = to_ascii_lower(token.text);
    if (has_two_colons || name == "before" || name == "after" || name == "first-line" ||
        name == "first-letter") {
      complex.pseudo = pseudo_element_named(name);
      parts.emplace_back(StructureSelector::any);
    } else if (token.kind == Token::Kind::function) {
      parts.push_back(parse_function(name, token.children));
    } else if (const std::vector<SimpleSelector>* meaning = find_pseudo_class(name)) {
      parts.insert(parts.end(), meaning->begin(), meaning->end());
    } else {
      throw InvalidSelector();
    }
  }

  SimpleSelector parse_function(const std::string& name, Tokens arguments) {
    using Kind = LogicalSelector::Kind;
    if (name == "is") return LogicalSelector{Kind::is, parse_list(arguments, ListKind::forgiving)};
    if (name == "where") return LogicalSelector{Kind::where, parse_list(arguments, ListKind::forgiving)};
    if (name == "not") return LogicalSelector{Kind::is_not, parse_list(arguments, ListKind::strict)};
    if (name == "has") return LogicalSelector{Kind::has, parse_list(arguments, ListKind::relative)};
    if (name == "lang" && arguments.size() == 1) return LanguageSelector{to_ascii_lower(arguments[0].text)};
    if (name != "nth-child" && name != "nth-last-child" && name != "nth-of-type" &&
        name != "nth-last-of-type") {
      throw InvalidSelector();
    }
    const auto of =
        std::ranges::find_if(arguments, [](const Token& token) { return token.is_keyword("of"); });
    NthSelector nth = parse_nth(to_ascii_lower(spelling_of({arguments.begin(), of})));
    nth.from_end = name.starts_with("nth-last");
    nth.of_type = name.ends_with("of-type");
    if (of != arguments.end()) nth.among = parse_list({of + 1, arguments.end()}, ListKind::strict);
    return nth;
  }

  int compounds_ = 0;
};

constexpr Specificity kTypeWeight = 1;
constexpr Specificity kClassWeight = 1 << 10;
constexpr Specificity kIdWeight = 1 << 20;

Specificity most_specific(const SelectorList& selectors) {
  Specificity most = 0;
  for (const ComplexSelector& selector : selectors) {
    most = std::max(most, selector.specificity());
  }
  return most;
}

}  // namespace

// https://drafts.csswg.org/selectors/#specificity-rules
Specificity ComplexSelector::specificity() const {
  const Overloaded weight{
      [](const TypeSelector& /*type*/) { return kTypeWeight; },
      [](const IdSelector& /*id*/) { return kIdWeight; },
      [](const StructureSelector& structure) {
        return structure == StructureSelector::any ? 0 : kClassWeight;
      },
      [](const NthSelector& nth) { return kClassWeight + most_specific(nth.among); },
      [](const LogicalSelector& logical) {
        return logical.kind == LogicalSelector::Kind::where ? 0 : most_specific(logical.arguments);
      },
      [](const auto& /*other*/) { return kClassWeight; }};
  Specificity sum = pseudo == Pseudo::none ? 0 : kTypeWeight;
  for (const CompoundSelector& compound : compounds) {
    for (const SimpleSelector& part : compound.parts) {
      sum += std::visit(weight, part);
    }
  }
  return sum;
}

std::optional<SelectorList> parse_selectors(std::string_view text) {
  try {
    return SelectorParser().parse_list(tokenize(text), SelectorParser::ListKind::strict);
  } catch (const InvalidSelector&) {
    return std::nullopt;
  }
}

}  // namespace bulkhead::style
