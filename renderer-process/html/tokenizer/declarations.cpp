#include "renderer-process/html/tokenizer/declarations.h"

#include <algorithm>

#include "common/text.h"

namespace bulkhead::html {
namespace {

std::string_view take_front(std::string_view& text, std::size_t count) {
  const std::string_view front = text.substr(0, count);
  text.remove_prefix(front.size());
  return front;
}

void skip_leading_whitespace(std::string_view& text) {
  take_front(text, text.find_first_not_of(kAsciiWhitespace));
}

// False if there is no opening or no closing quote.
bool take_identifier(std::string_view& text, std::optional<std::string>& identifier) {
  skip_leading_whitespace(text);
  if (!text.starts_with('"') && !text.starts_with('\'')) return false;
  const std::string_view quote = take_front(text, 1);
  identifier = take_front(text, text.find(quote));
  const bool is_terminated = !take_front(text, 1).empty();
  skip_leading_whitespace(text);
  return is_terminated;
}

// False if what follows the doctype's name forces quirks mode.
bool read_identifiers(std::string_view text, bool is_closed, Doctype& doctype) {
  if (text.empty()) return is_closed;
  const std::string keyword = to_ascii_lower(take_front(text, std::string_view("public").size()));
  if (keyword == "public") {
    if (!take_identifier(text, doctype.public_id)) return false;
    if (text.empty()) return is_closed;
  } else if (keyword != "system") {
    return false;
  }
  return take_identifier(text, doctype.system_id) && (is_closed || !text.empty());
}

}  // namespace

Doctype read_doctype(std::string_view source, bool is_closed) {
  Doctype doctype;
  skip_leading_whitespace(source);
  doctype.name = to_ascii_lower(take_front(source, source.find_first_of(kAsciiWhitespace)));
  skip_leading_whitespace(source);
  doctype.forces_quirks = doctype.name.empty() || !read_identifiers(source, is_closed, doctype);
  return doctype;
}

void read_processing_instruction(Token& token, bool is_closed) {
  std::string_view rest = std::string_view(token.data).substr(1);
  const auto target_end = std::ranges::find_if_not(
      rest, [](char c) { return is_ascii_alpha(c) || is_ascii_digit(c) || c == '-' || c == '_'; });
  const std::string_view target = take_front(rest, target_end - rest.begin());
  const bool starts_well = !target.empty() && (is_ascii_alpha(target.front()) || target.front() == '_');
  const bool ends_well = rest.empty() || rest.front() == '?' || is_ascii_whitespace(rest.front());
  const bool is_reserved =
      equals_ignoring_case(target, "xml") || equals_ignoring_case(target, "xml-stylesheet");
  const bool is_instruction = starts_well && ends_well && !is_reserved;

  if (!is_closed && (is_instruction || (rest.empty() && (starts_well || target.empty())))) {
    token.type = Token::Type::end_of_file;
  } else if (is_instruction) {
    skip_leading_whitespace(rest);
    if (rest.ends_with('?')) rest.remove_suffix(1);
    token.type = Token::Type::processing_instruction;
    token.name = target;
    token.data = std::string(rest);
  }
}

}  // namespace bulkhead::html
