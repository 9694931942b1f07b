#include "renderer-process/style/syntax/scanner.h"

#include <algorithm>
#include <string>

#include "common/text.h"
#include "renderer-process/style/syntax/token.h"

namespace bulkhead::style {
namespace {

// Each of these takes the position of a construct's opening character, and gives that of its last.

std::size_t end_of_comment(std::string_view css, std::size_t at) {
  return std::min(css.find("*/", at + 2), css.size()) + 1;
}

std::size_t end_of_string(std::string_view css, std::size_t at) {
  const char quote = css[at];
  for (++at; at < css.size() && css[at] != quote && css[at] != '\n' && css[at] != '\r'; ++at) {
    if (css[at] == '\\') at += css.substr(at + 1).starts_with("\r\n") ? 2 : 1;
  }
  return at;
}

std::size_t end_of_unquoted_url(std::string_view css, std::size_t at) {
  for (; at < css.size() && css[at] != ')'; ++at) {
    if (css[at] == '\\') ++at;
  }
  return at;
}

bool opens_unquoted_url(std::string_view css, std::size_t at) {
  constexpr std::string_view kName = "url";
  if (at < kName.size() || !equals_ignoring_case(css.substr(at - kName.size(), kName.size()), kName))
    return false;
  if (at > kName.size() && is_name_character(css[at - kName.size() - 1])) return false;
  const std::size_t first = css.find_first_not_of(kAsciiWhitespace, at + 1);
  return first == std::string_view::npos || (css[first] != '"' && css[first] != '\'');
}

// The first of `stops` that is outside all brackets, strings and comments, or else the end of the text.
std::size_t find_unnested(std::string_view css, std::string_view stops) {
  std::string closers;
  for (std::size_t at = 0; at < css.size(); ++at) {
    switch (const char c = css[at]) {
      case '\\':
        ++at;
        break;
      case '/':
        if (css.substr(at).starts_with("/*")) at = end_of_comment(css, at);
        break;
      case '"':
      case '\'':
        at = end_of_string(css, at);
        break;
      case '(':
        if (opens_unquoted_url(css, at)) {
          at = end_of_unquoted_url(css, at);
        } else {
          closers += ')';
        }
        break;
      case '[':
        closers += ']';
        break;
      case '{':
      case '}':
      case ']':
      case ')':
      case ';':
        if (closers.empty() && stops.find(c) != std::string_view::npos) return at;
        if (c == '{') closers += '}';
        if (closers.ends_with(c)) closers.pop_back();
        break;
      default:
        break;
    }
  }
  return css.size();
}

}  // namespace

std::optional<Statement> Scanner::next() {
  skip_space_and_comments();
  if (rest_.empty()) return std::nullopt;
  const bool may_be_declaration = contents_ == Contents::declarations_and_rules;
  const bool is_custom_property =
      may_be_declaration && rest_.starts_with("--");  // Its value may hold braces.
  const bool may_lack_block = may_be_declaration || rest_.starts_with('@');
  Statement statement{take_until(is_custom_property ? ";" : may_lack_block ? ";{" : "{")};
  if (rest_.starts_with('{')) {
    rest_.remove_prefix(1);
    statement.block = take_until("}");
  }
  if (!rest_.empty()) rest_.remove_prefix(1);
  return statement;
}

void Scanner::skip_space_and_comments() {
  while (!rest_.empty()) {
    if (is_ascii_whitespace(rest_[0])) {
      rest_.remove_prefix(1);
    } else if (rest_.starts_with("/*")) {
      rest_.remove_prefix(std::min(end_of_comment(rest_, 0) + 1, rest_.size()));
    } else if (contents_ == Contents::sheet && (rest_.starts_with("<!--") || rest_.starts_with("-->"))) {
      rest_.remove_prefix(rest_[0] == '<' ? 4 : 3);
    } else {
      return;
    }
  }
}

std::string_view Scanner::take_until(std::string_view stops) {
  const std::string_view taken = rest_.substr(0, find_unnested(rest_, stops));
  rest_.remove_prefix(taken.size());
  return taken;
}

}  // namespace bulkhead::style
