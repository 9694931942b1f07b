#include "renderer-process/style/selectors/selector_parser.h"

#include <algorithm>
#include <charconv>

#include "common/text.h"
#include "renderer-process/style/selectors/state_pseudo_classes.h"
#include "renderer-process/style/syntax/token.h"

namespace bulkhead::style {
namespace {

using Kind = SimpleSelector::Kind;
using Parts = std::vector<SimpleSelector>;

struct InvalidSelector {};

int parse_signed(std::string_view text) {
  if (text.starts_with('+')) text.remove_prefix(1);
  int number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size()) throw InvalidSelector();
  return number;
}

// https://drafts.csswg.org/css-syntax/#anb-microsyntax
NthTest parse_nth(const std::string& text) {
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
      "cue details-content file-selector-button first-letter first-line selection";
  if (name == "before") return Pseudo::before;
  if (name == "after") return Pseudo::after;
  if (name == "backdrop") return Pseudo::backdrop;
  if (name == "placeholder" || name == "-webkit-input-placeholder") return Pseudo::placeholder;
  if (name == "marker") return Pseudo::marker;
  if (name == "-webkit-slider-runnable-track") return Pseudo::slider_track;
  if (name == "-webkit-slider-thumb") return Pseudo::slider_thumb;
  if (name.starts_with("-webkit-") || std::ranges::count(split(kUndrawn), name) > 0) return Pseudo::other;
  throw InvalidSelector();
}

// Takes "prefix|", "*|" or "|" off the front of a name, and gives the URI that it stands for, or else
// `usual`. Nothing stands for any namespace.
std::optional<std::string> take_namespace(Tokens& tokens, const Namespaces& namespaces,
                                          std::optional<std::string> usual) {
  const auto has_bar_at = [&](std::size_t at) {
    return at + 1 < tokens.size() && tokens[at].is_delimiter('|') && !tokens[at + 1].is_delimiter('=');
  };
  if (!has_bar_at(0) && !has_bar_at(1)) return usual;
  const Token& prefix = tokens[0];
  tokens = tokens.subspan(has_bar_at(0) ? 1 : 2);
  if (tokens[0].kind != Token::Kind::identifier && !tokens[0].is_delimiter('*')) throw InvalidSelector();
  if (prefix.is_delimiter('|')) return "";
  if (prefix.is_delimiter('*')) return std::nullopt;
  const auto declared = namespaces.find(prefix.text);
  if (prefix.kind != Token::Kind::identifier || declared == namespaces.end()) throw InvalidSelector();
  return declared->second;
}

// A departure: an attribute with a prefix matches in any namespace.
SimpleSelector parse_attribute(Tokens tokens, const Namespaces& namespaces) {
  using Match = AttributeTest::Match;
  constexpr std::pair<std::string_view, Match> kOperators[] = {
      {"=", Match::equals},       {"~=", Match::has_word},  {"|=", Match::language_prefix},
      {"^=", Match::starts_with}, {"$=", Match::ends_with}, {"*=", Match::contains}};
  // HTML compares these attributes' values without regard to case.
  constexpr std::string_view kCaseless = "align dir lang method rel target type valign";
  const bool is_in_any_namespace = take_namespace(tokens, namespaces, "") != "";
  if (tokens.empty() || tokens[0].kind != Token::Kind::identifier) throw InvalidSelector();
  const Ref<SelectorArguments> arguments = make_ref<SelectorArguments>();
  SimpleSelector selector{.kind = Kind::attribute, .name = dom::Name(tokens[0].text), .arguments = arguments};
  AttributeTest& test = arguments->attribute;
  test.html_name = selector.name.to_ascii_lower();
  test.is_in_any_namespace = is_in_any_namespace;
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
  test.match = found->second;
  test.ignores_case = !flag.empty() || std::ranges::count(split(kCaseless), test.html_name.view()) > 0;
  test.value = dom::Name(test.ignores_case ? to_ascii_lower(value.text) : value.text);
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

SimpleSelector with_arguments(Kind kind, SelectorList selectors, NthTest nth = {}) {
  const Ref<SelectorArguments> arguments = make_ref<SelectorArguments>();
  arguments->nth = nth;
  arguments->selectors = std::move(selectors);
  return {.kind = kind, .arguments = arguments};
}

// False if there is no pseudo-class of that name that takes no arguments.
bool append_pseudo_class(std::string_view name, Parts& parts) {
  const std::size_t count_before = parts.size();
  const std::string_view edge = name.substr(0, name.find('-'));
  const bool of_type = name.substr(edge.size()) == "-of-type";
  if (of_type || name.substr(edge.size()) == "-child") {
    if (edge == "first" || edge == "only")
      parts.push_back(with_arguments(Kind::nth, {}, {.of_type = of_type}));
    if (edge == "last" || edge == "only")
      parts.push_back(with_arguments(Kind::nth, {}, {.from_end = true, .of_type = of_type}));
  }
  if (name == "root") parts.push_back({Kind::root});
  if (name == "scope") parts.push_back({Kind::scope});
  if (name == "empty") parts.push_back({Kind::empty});
  if (name == "host") parts.push_back(with_arguments(Kind::host, {}));
  if (const std::optional<std::uint8_t> state = find_state_pseudo_class(name))
    parts.push_back({.kind = Kind::state, .state = *state});
  return parts.size() > count_before;
}

bool is_id(const Token& token) {
  return token.kind == Token::Kind::hash &&
         tokenize(token.spelling.substr(1))[0].kind == Token::Kind::identifier;
}

bool starts_shadow_pseudo_element(Tokens tokens) {
  return tokens.size() > 2 && tokens[0].is_delimiter(':') && tokens[1].is_delimiter(':') &&
         tokens[2].kind == Token::Kind::function &&
         (equals_ignoring_case(tokens[2].text, "slotted") || equals_ignoring_case(tokens[2].text, "part"));
}

// For ::part() and :state().
dom::Name parse_identifiers(Tokens tokens) {
  std::string names;
  for (const Token& token : tokens) {
    if (token.kind != Token::Kind::identifier) throw InvalidSelector();
    names.append(names.empty() ? "" : " ").append(token.text);
  }
  if (names.empty()) throw InvalidSelector();
  return dom::Name(names);
}

class SelectorParser {
 public:
  enum class ListKind { outermost, strict, forgiving, relative };

  explicit SelectorParser(const Namespaces& namespaces) : namespaces_(namespaces) {}

  SelectorList parse_list(Tokens tokens, ListKind kind) {
    Parts list;
    for (const Tokens selector : split_at(tokens, ',')) {
      if (kind == ListKind::outermost) compounds_ = 0;
      const bool was_in_has = is_in_has_;
      is_in_has_ |= kind == ListKind::relative;
      try {
        append_complex(selector, kind, list);
      } catch (const InvalidSelector&) {
        if (kind != ListKind::forgiving || compounds_ > kMostCompounds) throw;
      }
      is_in_has_ = was_in_has;
    }
    return SelectorList(list);
  }

 private:
  struct ParsedCompound {
    Combinator to_its_left;
    Parts parts;
  };

  void append_complex(Tokens tokens, ListKind kind, Parts& list) {
    const bool is_relative = kind == ListKind::relative;
    if (tokens.empty()) throw InvalidSelector();
    std::vector<ParsedCompound> compounds;
    if (is_relative) compounds.push_back({Combinator::end, {SimpleSelector()}});
    Pseudo pseudo = Pseudo::none;
    while (!tokens.empty()) {
      const std::optional<Combinator> combinator = combinator_of(tokens[0]);
      if ((combinator && compounds.empty()) || pseudo != Pseudo::none || ++compounds_ > kMostCompounds)
        throw InvalidSelector();
      if (combinator) take(tokens);
      const bool is_written = !starts_shadow_pseudo_element(tokens);  // Otherwise it is an implied `*`.
      compounds.push_back({compounds.empty() ? Combinator::end : combinator.value_or(Combinator::descendant),
                           is_written ? parse_compound(tokens, kind, pseudo) : Parts(1)});
      if (!starts_shadow_pseudo_element(tokens) || (tokens[0].follows_space && is_written)) continue;
      if (kind != ListKind::outermost || pseudo != Pseudo::none) throw InvalidSelector();
      compounds.push_back({Combinator::originating, parse_shadow_pseudo_element(tokens, pseudo)});
    }

    const std::size_t first = list.size();
    for (std::size_t at = 0; at < compounds.size(); ++at) {
      ParsedCompound& compound = compounds[is_relative ? at : compounds.size() - 1 - at];
      std::ranges::move(compound.parts, std::back_inserter(list));
      list.back().combinator = at + 1 == compounds.size() ? Combinator::end
                               : is_relative              ? compounds[at + 1].to_its_left
                                                          : compound.to_its_left;
    }
    list[first].pseudo = pseudo;
  }

  // With all that follows it, which can only be pseudo-classes and another pseudo-element.
  Parts parse_shadow_pseudo_element(Tokens& tokens, Pseudo& pseudo) {
    const Token& function = tokens[2];
    tokens = tokens.subspan(3);
    const bool is_part = equals_ignoring_case(function.text, "part");
    Parts parts{is_part ? SimpleSelector{.kind = Kind::part, .name = parse_identifiers(function.children)}
                        : with_arguments(Kind::slotted, parse_one_compound(function.children))};
    while (!tokens.empty()) {
      if (tokens[0].follows_space || !take(tokens).is_delimiter(':')) throw InvalidSelector();
      append_pseudo(tokens, parts, pseudo);
    }
    if (!is_part && parts.size() > 1) throw InvalidSelector();
    return parts;
  }

  SelectorList parse_one_compound(Tokens tokens) {
    SelectorList list = parse_list(tokens, ListKind::strict);
    if (!list.has_one_selector() || !(*list.begin()).subject().is_last()) throw InvalidSelector();
    return list;
  }

  Parts parse_compound(Tokens& tokens, ListKind kind, Pseudo& pseudo) {
    const auto usual = namespaces_.find("");
    const std::optional<std::string> uri = take_namespace(
        tokens, namespaces_, usual == namespaces_.end() ? std::nullopt : std::optional(usual->second));
    Parts parts;
    do {
      append_simple(tokens, parts, pseudo);
    } while (!tokens.empty() && !tokens[0].follows_space && !combinator_of(tokens[0]) &&
             !starts_shadow_pseudo_element(tokens));
    // https://drafts.csswg.org/selectors/#type-nmsp
    const bool names_type = parts[0].kind <= Kind::mixed_case_type;
    if (uri && (names_type || (kind == ListKind::outermost && parts[0].kind != Kind::host)))
      parts.push_back({.kind = Kind::namespace_, .name = dom::Name(*uri)});
    // :has() costs the most, so the other parts get the first chance to rule an element out.
    const auto is_cheap = [](const SimpleSelector& part) { return part.kind != Kind::has; };
    if (!std::ranges::is_partitioned(parts, is_cheap)) std::ranges::stable_partition(parts, is_cheap);
    return parts;
  }

  void append_simple(Tokens& tokens, Parts& parts, Pseudo& pseudo) {
    const Token& token = take(tokens);
    if (token.is_delimiter('*') && parts.empty()) {
      parts.emplace_back();
    } else if (token.kind == Token::Kind::identifier && parts.empty()) {
      const Kind kind = token.text == to_ascii_lower(token.text) ? Kind::type : Kind::mixed_case_type;
      parts.push_back({.kind = kind, .name = dom::Name(token.text)});
    } else if (is_id(token)) {
      parts.push_back({.kind = Kind::id, .name = dom::Name(token.text)});
    } else if (token.is_delimiter('.') && !tokens.empty() && tokens[0].kind == Token::Kind::identifier) {
      parts.push_back({.kind = Kind::class_, .name = dom::Name(take_name(tokens).text)});
    } else if (token.is_block('[')) {
      parts.push_back(parse_attribute(token.children, namespaces_));
    } else if (token.is_delimiter(':')) {
      append_pseudo(tokens, parts, pseudo);
    } else {
      throw InvalidSelector();
    }
  }

  void append_pseudo(Tokens& tokens, Parts& parts, Pseudo& pseudo) {
    const bool has_two_colons = !tokens.empty() && tokens[0].is_delimiter(':');
    if (has_two_colons) take(tokens);
    const Token& token = take_name(tokens);
    const std::string name = to_ascii_lower(token.text);
    if (has_two_colons || name == "before" || name == "after" || name == "first-line" ||
        name == "first-letter") {
      pseudo = pseudo_element_named(name);
      if (parts.empty()) parts.emplace_back();
    } else if (token.kind == Token::Kind::function) {
      parts.push_back(parse_function(name, token.children));
    } else if (!append_pseudo_class(name, parts)) {
      throw InvalidSelector();
    }
  }

  SimpleSelector parse_function(const std::string& name, Tokens arguments) {
    if (name == "is") return with_arguments(Kind::is, parse_list(arguments, ListKind::forgiving));
    if (name == "where") return with_arguments(Kind::where, parse_list(arguments, ListKind::forgiving));
    if (name == "not") return with_arguments(Kind::not_, parse_list(arguments, ListKind::strict));
    if (name == "has" && !is_in_has_)
      return with_arguments(Kind::has, parse_list(arguments, ListKind::relative));
    if (name == "host") return with_arguments(Kind::host, parse_one_compound(arguments));
    if (name == "host-context") return with_arguments(Kind::host_context, parse_one_compound(arguments));
    if (name == "state" && arguments.size() == 1)
      return {.kind = Kind::custom_state, .name = parse_identifiers(arguments)};
    if (name == "dir" && arguments.size() == 1 && arguments[0].kind == Token::Kind::identifier) {
      const auto state = find_state_pseudo_class("dir(" + to_ascii_lower(arguments[0].text) + ')');
      return state ? SimpleSelector{.kind = Kind::state, .state = *state} : with_arguments(Kind::is, {});
    }
    if (name == "lang" && arguments.size() == 1)
      return {.kind = Kind::language, .name = dom::Name(to_ascii_lower(arguments[0].text))};
    if (name != "nth-child" && name != "nth-last-child" && name != "nth-of-type" &&
        name != "nth-last-of-type") {
      throw InvalidSelector();
    }
    const auto of =
        std::ranges::find_if(arguments, [](const Token& token) { return token.is_keyword("of"); });
    std::string formula;
    for (const Token& token : Tokens(arguments.begin(), of)) {
      formula += to_ascii_lower(token.spelling);
    }
    NthTest nth = parse_nth(formula);
    nth.from_end = name.starts_with("nth-last");
    nth.of_type = name.ends_with("of-type");
    return with_arguments(
        Kind::nth,
        of == arguments.end() ? SelectorList() : parse_list({of + 1, arguments.end()}, ListKind::strict),
        nth);
  }

  const Namespaces& namespaces_;
  int compounds_ = 0;
  bool is_in_has_ = false;  // One :has() may not hold another.
};

}  // namespace

std::optional<SelectorList> parse_selectors(std::string_view text, const Namespaces& namespaces) {
  try {
    return SelectorParser(namespaces).parse_list(tokenize(text), SelectorParser::ListKind::outermost);
  } catch (const InvalidSelector&) {
    return std::nullopt;
  }
}

}  // namespace bulkhead::style
