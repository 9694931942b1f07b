#include "renderer-process/style/values/parsing.h"

#include <cmath>

#include "common/text.h"
#include "renderer-process/style/values/serialization.h"

namespace bulkhead::style {
namespace {

// In lower case, but for the axis of a transform such as translateX().
std::string function_name(const Token& function) {
  std::string name = to_ascii_lower(function.text);
  const std::string_view stem = std::string_view(name).substr(0, name.size() - 1);
  const bool ends_with_axis = stem == "translate" || stem == "scale" || stem == "rotate" || stem == "skew";
  if (ends_with_axis) name.back() = to_ascii_upper(name.back());
  return css_identifier(name);
}

// Only these are written as rgb() before they are computed:
// https://drafts.csswg.org/css-color/#legacy-color-syntax
bool is_legacy_color(const Token& token) {
  constexpr std::string_view kFunctions[] = {"rgb", "rgba", "hsl", "hsla", "hwb"};
  const auto is_named = [&](std::string_view name) { return token.is_function(name); };
  return token.kind == Token::Kind::hash ||
         (std::ranges::any_of(kFunctions, is_named) && !token.children.empty() &&
          !token.children[0].is_keyword("from"));
}

// A departure: a calc() is simplified only if it has no unit but `px` and percentages.
std::optional<std::string> simplified_calculation(const Token& token) {
  const auto has_other_unit = [](const Token& part) {
    return part.kind == Token::Kind::dimension && part.text != "px";
  };
  if (!token.is_function("calc") || contains_token(token.children, has_other_unit)) return std::nullopt;
  const std::optional<Length> sum = length({&token, 1}, {});
  if (!sum || sum->formula || std::abs(sum->px) == kLongestLength) return std::nullopt;
  const std::string text = to_css(*sum);
  return text.starts_with("calc(") ? text : "calc(" + text + ')';
}

std::string computed_token(const Token& token, const ValueContext& context) {
  const Tokens alone(&token, 1);
  if (url_in(token)) {
    const std::string absolute = image(alone, context)->url;
    return absolute.empty() ? canonical_text(alone) : "url(" + css_string(absolute) + ')';
  }
  if (const std::optional<Color> tint = color(alone, context)) return to_css(*tint);
  const std::optional<Length> size =
      token.kind == Token::Kind::number ? std::nullopt : length(alone, context);
  if (size && !size->formula) return to_css(*size);
  if (token.kind != Token::Kind::function) return canonical_text(alone);
  return function_name(token) + '(' + computed_text(token.children, context) + ')';
}

std::string canonical_token(const Token& token, bool names_are_keywords) {
  const Tokens alone(&token, 1);
  if (const std::optional<std::string> url = url_in(token)) return "url(" + css_string(*url) + ")";
  switch (token.kind) {
    case Token::Kind::identifier:
      return css_identifier(names_are_keywords ? to_ascii_lower(token.text) : token.text);
    case Token::Kind::string:
      return css_string(token.text);
    case Token::Kind::number:
      if (const std::optional<int> whole = integer(alone, {})) return to_css(*whole);
      [[fallthrough]];
    case Token::Kind::dimension:
      return to_css(static_cast<float>(token.number)) + token.text;
    case Token::Kind::percentage:
      return to_css(static_cast<float>(token.number)) + '%';
    case Token::Kind::hash:
    case Token::Kind::function:
      if (const auto parsed = is_legacy_color(token) ? color(alone, {}) : std::nullopt)
        return to_css(*parsed);
      if (token.kind == Token::Kind::hash) return token.spelling;
      if (std::optional<std::string> simple = simplified_calculation(token)) return *simple;
      return function_name(token) + '(' + canonical_text(token.children, names_are_keywords) + ')';
    default:
      return spelling_of(alone);
  }
}

}  // namespace

std::string canonical_text(Tokens tokens, bool names_are_keywords) {
  std::string text;
  for (const Token& token : tokens) {
    if (!text.empty() && !token.is_delimiter(',')) text += ' ';
    text += canonical_token(token, names_are_keywords);
  }
  return text;
}

std::string computed_text(Tokens tokens, const ValueContext& context) {
  std::string text;
  for (const Token& token : tokens) {
    if (!text.empty() && !token.is_delimiter(',')) text += ' ';
    text += computed_token(token, context);
  }
  return text;
}

std::string keyword_of_enumerator(std::string name) {
  if (name.ends_with('_')) name.pop_back();
  std::ranges::replace(name, '_', '-');
  return name;
}

std::optional<std::size_t> find_keyword(Tokens tokens, const std::vector<std::string>& keywords) {
  if (tokens.size() != 1 || tokens[0].kind != Token::Kind::identifier) return std::nullopt;
  const auto found = std::ranges::find(keywords, to_ascii_lower(tokens[0].text));
  return found == keywords.end() ? std::nullopt : std::optional<std::size_t>(found - keywords.begin());
}

}  // namespace bulkhead::style
