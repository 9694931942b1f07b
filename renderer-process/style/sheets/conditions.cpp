#include "renderer-process/style/sheets/conditions.h"

#include <functional>

#include "common/text.h"
#include "renderer-process/style/properties/declaration_block.h"
#include "renderer-process/style/selectors/selector_parser.h"

namespace bulkhead::style {
namespace {

// The three-valued logic of media queries. Nothing means "unknown", which `not` does not turn into true.
using Truth = std::optional<bool>;
using TermTest = std::function<Truth(const Token&)>;

Truth evaluate_condition(Tokens tokens, const TermTest& test);

Truth evaluate_term(const Token& term, const TermTest& test) {
  const bool is_group = term.is_block('(') && !term.children.empty() &&
                        (term.children[0].is_block('(') || term.children[0].is_keyword("not"));
  return is_group ? evaluate_condition(term.children, test) : test(term);
}

// "not a", "a and b and c", or "a or b or c".
Truth evaluate_condition(Tokens tokens, const TermTest& test) {
  if (tokens.size() == 2 && tokens[0].is_keyword("not")) {
    const Truth inner = evaluate_term(tokens[1], test);
    return inner ? Truth(!*inner) : std::nullopt;
  }
  if (tokens.size() % 2 == 0) return std::nullopt;
  const bool is_disjunction = tokens.size() > 1 && tokens[1].is_keyword("or");
  Truth result = !is_disjunction;
  for (std::size_t at = 0; at < tokens.size(); at += 2) {
    if (at > 0 && !tokens[at - 1].is_keyword(is_disjunction ? "or" : "and")) return std::nullopt;
    const Truth term = evaluate_term(tokens[at], test);
    if (term == is_disjunction) return term;
    if (!term) result.reset();
  }
  return result;
}

// What a query asks about: the viewport, or a container.
struct Queried {
  Size size;
  ValueContext units;
  bool is_container = false;
};

std::optional<float> measure_feature(std::string_view name, const Queried& queried) {
  const bool is_container = queried.is_container;
  if (!is_container && name.starts_with("device-") && name != "device-pixel-ratio")
    name.remove_prefix(name.find('-') + 1);
  if (name == "width" || (is_container && name == "inline-size")) return queried.size.width;
  if (name == "height" || (is_container && name == "block-size")) return queried.size.height;
  if (name == "aspect-ratio") return queried.size.width / queried.size.height;
  if (is_container) return std::nullopt;
  if (name == "resolution" || name == "device-pixel-ratio") return 1;
  if (name == "color") return 8;
  if (name == "monochrome" || name == "grid") return 0;
  return std::nullopt;
}

// A feature's name, or a value in the same units as measure_feature().
std::optional<float> measure_operand(Tokens tokens, const Queried& queried) {
  if (tokens.size() == 1) {
    const auto number = static_cast<float>(tokens[0].number);
    if (tokens[0].kind == Token::Kind::identifier)
      return measure_feature(to_ascii_lower(tokens[0].text), queried);
    if (tokens[0].text == "dppx" || tokens[0].text == "x") return number;
    if (tokens[0].text == "dpi") return number / 96;
  }
  if (const std::optional<Length> size = pixels(tokens, queried.units)) return size->px;
  const std::optional<AspectRatio> ratio = aspect_ratio(tokens, {});
  return ratio ? std::optional(ratio->terms.width / ratio->terms.height) : std::nullopt;
}

// "width >= 10px", or "10px < width < 20px".
Truth evaluate_range(Tokens tokens, const Queried& queried) {
  const auto is_comparison = [](const Token& token) {
    return token.is_delimiter('<') || token.is_delimiter('>') || token.is_delimiter('=');
  };
  auto symbol = std::ranges::find_if(tokens, is_comparison);
  std::optional<float> left = measure_operand({tokens.begin(), symbol}, queried);
  if (symbol == tokens.end()) return left ? Truth(*left != 0) : std::nullopt;
  while (symbol != tokens.end()) {
    const auto operand = std::find_if_not(symbol, tokens.end(), is_comparison);
    const auto next_symbol = std::find_if(operand, tokens.end(), is_comparison);
    const std::optional<float> right = measure_operand({operand, next_symbol}, queried);
    if (!left || !right) return std::nullopt;
    const char relation = *left < *right ? '<' : *left > *right ? '>' : '=';
    if (spelling_of({symbol, operand}).find(relation) == std::string::npos) return false;
    left = right;
    symbol = next_symbol;
  }
  return true;
}

Truth evaluate_feature(const Token& term, const Queried& queried) {
  using Setting = std::pair<std::string_view, std::string_view>;
  const Setting settings[] = {
      {"orientation", queried.size.width > queried.size.height ? "landscape" : "portrait"},
      {"hover", "hover"},
      {"any-hover", "hover"},
      {"pointer", "fine"},
      {"any-pointer", "fine"},
      {"prefers-color-scheme", "light"},
      {"prefers-reduced-motion", "no-preference"},
      {"prefers-contrast", "no-preference"},
      {"forced-colors", "none"},
      {"scripting", "enabled"},
      {"display-mode", "browser"},
      {"prefers-reduced-transparency", "no-preference"},
      {"color-gamut", "srgb"},
      {"dynamic-range", "standard"},
      {"update", "fast"}};
  if (!term.is_block('(') || term.children.empty()) return std::nullopt;
  const std::vector<Tokens> sides = split_at(term.children, ':');
  std::string name = to_ascii_lower(term.children[0].text);
  if (const Setting* found = std::ranges::find(settings, name, &Setting::first);
      found != std::end(settings) && (!queried.is_container || name == "orientation")) {
    return sides.size() == 2 ? is_keyword(sides[1], found->second)
                             : found->second != "none" && found->second != "no-preference";
  }
  if (sides.size() != 2) return evaluate_range(term.children, queried);

  if (name.starts_with("-webkit-")) name.erase(0, name.find('-', 1) + 1);
  const bool is_least = name.starts_with("min-");
  const bool is_most = name.starts_with("max-");
  const std::optional<float> actual = measure_feature(is_least || is_most ? name.substr(4) : name, queried);
  const std::optional<float> wanted = measure_operand(sides[1], queried);
  if (!actual || !wanted) return std::nullopt;
  return is_least ? *actual >= *wanted : is_most ? *actual <= *wanted : *actual == *wanted;
}

bool query_matches(Tokens query, Size viewport) {
  const TermTest test = [&](const Token& term) {
    return term.kind == Token::Kind::identifier ? Truth(term.is_keyword("all") || term.is_keyword("screen"))
                                                : evaluate_feature(term, {viewport, {.viewport = viewport}});
  };
  const bool is_negated = !query.empty() && query[0].is_keyword("not");
  if (is_negated || (!query.empty() && query[0].is_keyword("only"))) query = query.subspan(1);
  return evaluate_condition(query, test) == !is_negated;
}

}  // namespace

bool media_matches(Tokens queries, Size viewport) {
  return queries.empty() || std::ranges::any_of(split_at(queries, ','),
                                                [&](Tokens query) { return query_matches(query, viewport); });
}

bool container_matches(Tokens condition, Size size, const ValueContext& units) {
  const TermTest test = [&](const Token& term) { return evaluate_feature(term, {size, units, true}); };
  return condition.empty() || evaluate_condition(condition, test) == true;
}

bool asks_for_height(Tokens condition) {
  return contains_token(condition, [](const Token& token) {
    const std::string name = token.kind == Token::Kind::identifier ? to_ascii_lower(token.text) : "";
    return name.ends_with("height") || name.ends_with("block-size") || name.ends_with("aspect-ratio") ||
           name == "orientation";
  });
}

bool is_supported(Tokens condition) {
  const TermTest test = [](const Token& term) {
    if (term.is_function("selector")) return parse_selectors(spelling_of(term.children)).has_value();
    return term.is_block('(') && DeclarationBlock().add(term.children);
  };
  return evaluate_condition(condition, test) == true;
}

}  // namespace bulkhead::style
