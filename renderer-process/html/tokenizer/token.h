// What the tokenizer gives the tree builder: https://html.spec.whatwg.org/multipage/parsing.html#tokenization
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace bulkhead::html {

struct TokenAttribute {
  bool operator==(const TokenAttribute&) const = default;

  std::string name;
  std::string value;
};

struct Doctype {
  std::string name;
  std::optional<std::string> public_id;
  std::optional<std::string> system_id;
  bool forces_quirks = false;
};

struct Token {
  // Where the standard has a token for each character, `characters` is a whole run of them.
  enum class Type { characters, start_tag, end_tag, comment, processing_instruction, doctype, end_of_file };

  const std::string* attribute(std::string_view wanted) const {
    const auto found = std::ranges::find(attributes, wanted, &TokenAttribute::name);
    return found == attributes.end() ? nullptr : &found->value;
  }

  Type type = Type::characters;
  std::string name;  // Of a tag, in lower case; or the target of a processing instruction.
  std::string data;  // Of characters, a comment or a processing instruction.
  std::vector<TokenAttribute> attributes;
  bool is_self_closing = false;
  Doctype doctype;
};

}  // namespace bulkhead::html
