// CSS text as a tree of tokens, which the standard calls component values:
// https://drafts.csswg.org/css-syntax/#parse-list-of-component-values. They are plain values, and large:
// whatever lasts is stored as text, and tokenized when it is needed.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "common/text.h"

namespace bulkhead::style {

// Brackets that nest deeper than this make what holds them invalid. All that reads tokens may recurse.
inline constexpr std::size_t kDeepestBrackets = 64;

struct Token {
  enum class Kind : std::uint8_t {
    identifier,
    function,
    at_keyword,
    hash,
    string,
    url,
    number,
    percentage,
    dimension,
    delimiter,
    block,
    bad
  };

  bool operator==(const Token&) const = default;

  // Names are compared without regard to case. `name` is in lower case.
  bool is_keyword(std::string_view name) const;
  bool is_function(std::string_view name) const;
  bool is_delimiter(char c) const { return kind == Kind::delimiter && text[0] == c; }
  bool is_block(char opening) const { return kind == Kind::block && text[0] == opening; }

  Kind kind = Kind::bad;
  bool follows_space = false;  // White space and comments have no tokens of their own.
  bool is_integer = false;
  double number = 0;
  std::string text;      // With escapes undone: a name, a string, a unit, a delimiter or an opening bracket.
  std::string spelling;  // As it was written, without its children.
  std::vector<Token> children;
};

using Tokens = std::span<const Token>;

// Whether it can be in an identifier without an escape.
constexpr bool is_name_character(char c) {
  return is_ascii_alpha(c) || is_ascii_digit(c) || c == '_' || c == '-' ||
         static_cast<unsigned char>(c) >= 0x80;
}

std::vector<Token> tokenize(std::string_view css);

// The parts between each `delimiter`. There is always at least one, and any may be empty.
std::vector<Tokens> split_at(Tokens tokens, char delimiter);

std::vector<Tokens> each_alone(Tokens tokens);

inline bool is_keyword(Tokens tokens, std::string_view name) {
  return tokens.size() == 1 && tokens[0].is_keyword(name);
}

// Whether any token, at any depth, passes the test.
bool contains_token(Tokens tokens, bool (*test)(const Token&));

// As they were written, but for comments and runs of white space. Tokenizing the result gives the same
// tokens again.
std::string spelling_of(Tokens tokens);

}  // namespace bulkhead::style
