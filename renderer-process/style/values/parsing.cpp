#include "renderer-process/style/values/parsing.h"

#include "common/text.h"
#include "renderer-process/style/values/serialization.h"

namespace bulkhead::style {
namespace {

std::string canonical_token(const Token& token, bool names_are_keywords) {
  const Tokens alone(&token, 1);
  if (const std::optional<std::string> url = url_in(token)) return "url(" + css_string(*url) + ")";
  switch (token.kind) {
    case Token::Kind::identifier:
      return names_are_keywords ? to_ascii_lower(token.spelling) : token.spelling;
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
      if (const std::optional<Color> parsed = color(alone, {})) return to_css(*parsed);
      if (token.kind == Token::Kind::hash) return token.spelling;
      return token.spelling + canonical_text(token.children, names_are_keywords) + ')';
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
