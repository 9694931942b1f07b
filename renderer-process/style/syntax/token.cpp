#include "renderer-process/style/syntax/token.h"

#include <algorithm>

#include "common/text.h"

namespace bulkhead::style {
namespace {

// Whether two tokens would be read as something else if nothing were written between them.
bool would_merge(const Token& first, const Token& second) {
  const char next = second.spelling[0];
  const bool continues_name = is_name_character(next) || next == '\\';
  switch (first.kind) {
    case Token::Kind::identifier:
      return continues_name || next == '(';
    case Token::Kind::at_keyword:
    case Token::Kind::hash:
    case Token::Kind::dimension:
      return continues_name;
    case Token::Kind::number:
      return continues_name || next == '%' || (next == '.' && second.kind != Token::Kind::delimiter);
    case Token::Kind::delimiter:
      if (first.is_delimiter('/')) return next == '*';
      if (first.is_delimiter('.') || first.is_delimiter('+')) return is_ascii_digit(next);
      return continues_name &&
             (first.is_delimiter('#') || first.is_delimiter('@') || first.is_delimiter('-'));
    default:
      return false;
  }
}

}  // namespace

bool Token::is_keyword(std::string_view name) const {
  return kind == Kind::identifier && equals_ignoring_case(text, name);
}

bool Token::is_function(std::string_view name) const {
  return kind == Kind::function && equals_ignoring_case(text, name);
}

std::vector<Tokens> split_at(Tokens tokens, char delimiter) {
  std::vector<Tokens> parts;
  auto start = tokens.begin();
  for (auto at = start; at != tokens.end(); ++at) {
    if (!at->is_delimiter(delimiter)) continue;
    parts.emplace_back(start, at);
    start = at + 1;
  }
  parts.emplace_back(start, tokens.end());
  return parts;
}

std::vector<Tokens> each_alone(Tokens tokens) {
  std::vector<Tokens> parts;
  for (const Token& token : tokens) {
    parts.emplace_back(&token, 1);
  }
  return parts;
}

bool contains_token(Tokens tokens, bool (*test)(const Token&)) {
  return std::ranges::any_of(
      tokens, [&](const Token& token) { return test(token) || contains_token(token.children, test); });
}

std::string spelling_of(Tokens tokens) {
  std::string text;
  const Token* previous = nullptr;
  for (const Token& token : tokens) {
    if (previous != nullptr) text += token.follows_space ? " " : would_merge(*previous, token) ? "/**/" : "";
    previous = &token;
    text += token.spelling;
    if (token.kind != Token::Kind::function && token.kind != Token::Kind::block) continue;
    text += spelling_of(token.children);
    text += token.is_block('[') ? ']' : token.is_block('{') ? '}' : ')';
  }
  return text;
}

}  // namespace bulkhead::style
