// The tokenizer's states for tags: https://html.spec.whatwg.org/multipage/parsing.html#tag-open-state

#include <algorithm>
#include <span>
#include <utility>

#include "common/text.h"
#include "renderer-process/html/tokenizer/tokenizer.h"

namespace bulkhead::html {
namespace {

constexpr ByteSet kTagNameStops("\t\n\f />");
constexpr ByteSet kAttributeNameStops("\t\n\f />=");

// Up to here, comparing a name with each earlier one costs less than hashing it.
constexpr std::size_t kMostSearchedAttributes = 32;

void make_lower_case(std::string& name) {
  for (char& c : name) {
    c = to_ascii_lower(c);
  }
}

}  // namespace

// The "<" is still unread.
Tokenizer::Step Tokenizer::in_tag_open() {
  const std::string_view rest = input_.available();
  if (rest.size() < 2 && !input_.is_complete()) return Step::starved;
  const char next = rest.size() < 2 ? '\0' : rest[1];
  if (is_ascii_alpha(next)) {
    token_.type = Token::Type::start_tag;
    return move_to(State::tag_name, 1);
  }
  if (next == '/') return in_end_tag_open();
  if (next == '!') return move_to(State::markup_declaration_open, 2);
  if (next == '?') {
    token_.type = Token::Type::comment;
    return move_to(State::processing_instruction, 1);
  }
  state_ = State::data;
  return copy_one(token_.data);
}

// The "</" is still unread.
Tokenizer::Step Tokenizer::in_end_tag_open() {
  const std::string_view rest = input_.available();
  if (rest.size() < 3) {
    if (!input_.is_complete()) return Step::starved;
    state_ = State::data;
    return copy_one(token_.data);
  }
  if (rest[2] == '>') return move_to(State::data, 3);
  const bool is_tag = is_ascii_alpha(rest[2]);
  token_.type = is_tag ? Token::Type::end_tag : Token::Type::comment;
  return move_to(is_tag ? State::tag_name : State::bogus_comment, 2);
}

Tokenizer::Step Tokenizer::in_tag_name() {
  const std::optional<char> stop = copy_until(kTagNameStops, token_.name);
  if (!stop) return Step::starved;
  if (stop == '\0') return copy_one(token_.name);
  make_lower_case(token_.name);
  return stop == '>' ? emit_tag() : move_to(State::before_attribute_name);
}

Tokenizer::Step Tokenizer::before_attribute_name() {
  const std::optional<char> next = skip_whitespace();
  if (!next) return Step::starved;
  drop_attribute_if_duplicate();
  if (next == '>') return emit_tag();
  if (next == '/') return move_to(State::self_closing_start_tag, 1);
  state_ = State::attribute_name;
  return copy_one(token_.attributes.emplace_back().name);  // Even if it is "=".
}

Tokenizer::Step Tokenizer::in_attribute_name() {
  std::string& name = token_.attributes.back().name;
  const std::optional<char> stop = copy_until(kAttributeNameStops, name);
  if (!stop) return Step::starved;
  if (stop == '\0') return copy_one(name);
  make_lower_case(name);
  is_attribute_duplicate_ = repeats_earlier_attribute(name);
  return move_to(State::after_attribute_name);
}

Tokenizer::Step Tokenizer::after_attribute_name() {
  const std::optional<char> next = skip_whitespace();
  if (!next) return Step::starved;
  return next == '=' ? move_to(State::before_attribute_value, 1) : move_to(State::before_attribute_name);
}

Tokenizer::Step Tokenizer::before_attribute_value() {
  const std::optional<char> next = skip_whitespace();
  if (!next) return Step::starved;
  if (next == '"') return move_to(State::attribute_value_double_quoted, 1);
  if (next == '\'') return move_to(State::attribute_value_single_quoted, 1);
  return move_to(State::attribute_value_unquoted);
}

Tokenizer::Step Tokenizer::in_attribute_value(const ByteSet& stops) {
  std::string& value = token_.attributes.back().value;
  const std::optional<char> stop = copy_until(stops, value);
  if (!stop) return Step::starved;
  if (stop == '&') return copy_reference(value, true);
  if (stop == '\0') return copy_one(value);
  return move_to(State::before_attribute_name, stop == '>' ? 0 : 1);
}

Tokenizer::Step Tokenizer::in_self_closing_start_tag() {
  const std::string_view rest = input_.available();
  if (rest.empty()) return Step::starved;
  token_.is_self_closing = rest.front() == '>';
  return move_to(State::before_attribute_name);
}

// `name` is that of the last attribute.
bool Tokenizer::repeats_earlier_attribute(const std::string& name) {
  const std::span earlier(token_.attributes.data(), token_.attributes.size() - 1);
  const std::span searched = earlier.first(std::min(earlier.size(), kMostSearchedAttributes));
  if (std::ranges::find(searched, name, &TokenAttribute::name) != searched.end()) return true;
  return earlier.size() >= kMostSearchedAttributes && !further_attribute_names_.insert(name).second;
}

void Tokenizer::drop_attribute_if_duplicate() {
  if (std::exchange(is_attribute_duplicate_, false)) token_.attributes.pop_back();
}

// The ">" is still unread.
Tokenizer::Step Tokenizer::emit_tag() {
  if (token_.type == Token::Type::start_tag) last_start_tag_ = token_.name;
  if (!further_attribute_names_.empty()) further_attribute_names_ = decltype(further_attribute_names_)();
  move_to(State::data, 1);
  return Step::emitted;
}

}  // namespace bulkhead::html
