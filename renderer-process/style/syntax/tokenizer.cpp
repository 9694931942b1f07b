// https://drafts.csswg.org/css-syntax/#tokenization

#include <unicode/unistr.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cstdlib>
#include <limits>

#include "common/text.h"
#include "renderer-process/style/syntax/token.h"

namespace bulkhead::style {
namespace {

class Tokenizer {
 public:
  explicit Tokenizer(std::string_view css) : rest_(css) {}

  // Up to the bracket that closes the list, or to the end of the text.
  std::vector<Token> read_list(char closing, std::size_t depth) {
    std::vector<Token> tokens;
    while (true) {
      const bool follows_space = skip_space_and_comments();
      if (rest_.empty() || (depth > 0 && skip(closing))) return tokens;
      Token& token = tokens.emplace_back(read_token());
      token.follows_space = follows_space;
      if (token.kind != Token::Kind::function && token.kind != Token::Kind::block) continue;
      if (depth == kDeepestBrackets) {
        token.kind = Token::Kind::bad;
        skip_nested();
      } else {
        token.children = read_list(token.is_block('[') ? ']' : token.is_block('{') ? '}' : ')', depth + 1);
      }
    }
  }

 private:
  char peek(std::size_t ahead = 0) const { return ahead < rest_.size() ? rest_[ahead] : '\0'; }
  void advance(std::size_t count) { rest_.remove_prefix(std::min(count, rest_.size())); }

  bool skip(char expected) {
    if (!rest_.starts_with(expected)) return false;
    advance(1);
    return true;
  }

  // For a string or a URL, which the end of the text closes too.
  bool ends_with(char closing) {
    if (rest_.empty()) missing_end_ = closing;
    return rest_.empty() || skip(closing);
  }

  bool skip_space_and_comments() {
    bool saw_space = false;
    while (true) {
      if (!rest_.empty() && is_ascii_whitespace(peek())) {
        saw_space = true;
        advance(1);
      } else if (rest_.starts_with("/*")) {
        advance(std::min(rest_.find("*/", 2), rest_.size()) + 2);
      } else {
        return saw_space;
      }
    }
  }

  void skip_nested() {
    for (std::size_t open = 1; open > 0 && !rest_.empty(); advance(1)) {
      if (std::string_view("([{").find(peek()) != std::string_view::npos) ++open;
      if (std::string_view(")]}").find(peek()) != std::string_view::npos) --open;
    }
  }

  bool starts_name(std::size_t at) const {
    const char c = peek(at);
    if (c == '\\') return peek(at + 1) != '\n';
    if (c == '\0') return at < rest_.size();
    return is_ascii_alpha(c) || c == '_' || static_cast<unsigned char>(c) >= 0x80;
  }
  bool continues_name(std::size_t at) const {
    return starts_name(at) || is_ascii_digit(peek(at)) || peek(at) == '-';
  }
  bool starts_identifier(std::size_t at) const {
    return starts_name(at) || (peek(at) == '-' && (starts_name(at + 1) || peek(at + 1) == '-'));
  }
  bool starts_number() const {
    const std::size_t at = peek() == '+' || peek() == '-' ? 1 : 0;
    return is_ascii_digit(peek(at)) || (peek(at) == '.' && is_ascii_digit(peek(at + 1)));
  }

  Token read_token() {
    const std::string_view start = rest_;
    Token token;
    if (peek() == '"' || peek() == '\'') {
      token = read_string();
    } else if (starts_number()) {
      token = read_numeric();
    } else if (starts_identifier(0)) {
      token = read_identifier_like();
    } else if ((peek() == '#' && continues_name(1)) || (peek() == '@' && starts_identifier(1))) {
      token.kind = peek() == '#' ? Token::Kind::hash : Token::Kind::at_keyword;
      advance(1);
      token.text = read_name();
    } else {
      token.kind =
          peek() == '(' || peek() == '[' || peek() == '{' ? Token::Kind::block : Token::Kind::delimiter;
      token.text = peek();
      advance(1);
    }
    token.spelling = start.substr(0, start.size() - rest_.size());
    if (missing_end_ != '\0') token.spelling += missing_end_;
    return token;
  }

  // One character, or one escape.
  void read_character(std::string& text) {
    const bool is_escape = skip('\\');
    if (is_escape && std::isxdigit(static_cast<unsigned char>(peek())) != 0) {
      UChar32 code_point = 0;
      const std::string_view digits = rest_.substr(0, 6);
      advance(std::from_chars(digits.begin(), digits.end(), code_point, 16).ptr - digits.begin());
      if (is_ascii_whitespace(peek())) advance(rest_.starts_with("\r\n") ? 2 : 1);
      icu::UnicodeString(code_point == 0 || code_point > 0x10ffff ? 0xfffd : code_point).toUTF8String(text);
    } else {
      // A null, or a backslash at the end of the text, is a replacement character.
      text += peek() == '\0' ? "\uFFFD" : rest_.substr(0, 1);
      advance(1);
    }
  }

  std::string read_name() {
    std::string name;
    while (continues_name(0)) {
      const std::string_view plain(rest_.begin(), std::ranges::find_if_not(rest_, is_name_character));
      name += plain;
      advance(plain.size());
      if (plain.empty()) read_character(name);
    }
    return name;
  }

  Token read_string() {
    const char quote = peek();
    advance(1);
    Token token{.kind = Token::Kind::string};
    while (!ends_with(quote)) {
      if (peek() == '\n' || peek() == '\r') return {};
      if (peek() == '\\' && (peek(1) == '\n' || peek(1) == '\r' || rest_.size() == 1)) {
        advance(rest_.starts_with("\\\r\n") ? 3 : 2);
      } else {
        read_character(token.text);
      }
    }
    return token;
  }

  Token read_numeric() {
    skip('+');
    Token token{.kind = Token::Kind::number};
    const auto [end, error] = std::from_chars(rest_.begin(), rest_.end(), token.number);
    std::string_view digits(rest_.begin(), end);
    if (error == std::errc::result_out_of_range) {
      constexpr double kLargest = std::numeric_limits<float>::max();
      token.number = std::clamp(std::strtod(std::string(digits).c_str(), nullptr), -kLargest, kLargest);
    }
    if (digits.ends_with('.')) digits.remove_suffix(1);
    token.is_integer = digits.find_first_of(".eE") == std::string_view::npos;
    advance(digits.size());
    if (skip('%')) {
      token.kind = Token::Kind::percentage;
    } else if (starts_identifier(0)) {
      token.kind = Token::Kind::dimension;
      token.text = to_ascii_lower(read_name());
    }
    return token;
  }

  Token read_identifier_like() {
    Token token{.kind = Token::Kind::identifier, .text = read_name()};
    if (!skip('(')) return token;
    const char first = peek(std::min(rest_.find_first_not_of(kAsciiWhitespace), rest_.size()));
    if (equals_ignoring_case(token.text, "url") && first != '"' && first != '\'') return read_unquoted_url();
    token.kind = Token::Kind::function;
    return token;
  }

  Token read_unquoted_url() {
    std::string url;
    while (!ends_with(')')) {
      read_character(url);
    }
    return {.kind = Token::Kind::url, .text = std::string(trim(url))};
  }

  std::string_view rest_;
  char missing_end_ = '\0';
};

}  // namespace

std::vector<Token> tokenize(std::string_view css) {
  return Tokenizer(css).read_list('\0', 0);
}

}  // namespace bulkhead::style
