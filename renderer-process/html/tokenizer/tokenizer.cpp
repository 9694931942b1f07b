#include "renderer-process/html/tokenizer/tokenizer.h"

#include <utility>

#include "common/text.h"
#include "renderer-process/html/tokenizer/character_reference.h"

namespace bulkhead::html {
namespace {

constexpr ByteSet kRcdataStops("<&");
constexpr ByteSet kRawTextStops("<");
constexpr ByteSet kPlainTextStops("");
constexpr ByteSet kDoubleQuotedStops("\"&");
constexpr ByteSet kSingleQuotedStops("'&");
constexpr ByteSet kUnquotedStops("\t\n\f >&");

}  // namespace

TextMode text_mode_of(std::string_view name, bool is_scripting_enabled) {
  if (name == "script") return TextMode::script_data;
  if (name == "title" || name == "textarea") return TextMode::rcdata;
  if (name == "plaintext") return TextMode::plain_text;
  const bool is_raw = name == "style" || name == "xmp" || name == "iframe" || name == "noembed" ||
                      name == "noframes" || (name == "noscript" && is_scripting_enabled);
  return is_raw ? TextMode::raw_text : TextMode::data;
}

void Tokenizer::switch_to(TextMode mode) {
  switch (mode) {
    case TextMode::data:
      state_ = State::data;
      return;
    case TextMode::rcdata:
      state_ = State::rcdata;
      return;
    case TextMode::raw_text:
      state_ = State::raw_text;
      return;
    case TextMode::script_data:
      state_ = State::script_data;
      return;
    case TextMode::plain_text:
      state_ = State::plain_text;
      return;
  }
}

Token* Tokenizer::next_token() {
  if (std::exchange(was_emitted_, false)) start_token(Token::Type::characters);
  Step result = Step::advanced;
  while (result == Step::advanced) {
    result = step();
  }
  const bool has_text = token_.type == Token::Type::characters && !token_.data.empty();
  if (result == Step::starved && !has_text) {
    if (!input_.is_complete()) return nullptr;
    finish_at_end_of_file();
  }
  was_emitted_ = true;
  return &token_;
}

Tokenizer::Step Tokenizer::step() {
  switch (state_) {
    case State::data:
      return in_data();
    case State::rcdata:
      return in_raw_text(kRcdataStops);
    case State::raw_text:
      return in_raw_text(kRawTextStops);
    case State::plain_text:
      return in_raw_text(kPlainTextStops);
    case State::script_data:
      return in_script_data();
    case State::script_data_escaped:
      return in_script_data_escaped();
    case State::script_data_double_escaped:
      return in_script_data_double_escaped();
    case State::cdata_section:
      return in_cdata_section();
    case State::tag_open:
      return in_tag_open();
    case State::tag_name:
      return in_tag_name();
    case State::before_attribute_name:
      return before_attribute_name();
    case State::attribute_name:
      return in_attribute_name();
    case State::after_attribute_name:
      return after_attribute_name();
    case State::before_attribute_value:
      return before_attribute_value();
    case State::attribute_value_double_quoted:
      return in_attribute_value(kDoubleQuotedStops);
    case State::attribute_value_single_quoted:
      return in_attribute_value(kSingleQuotedStops);
    case State::attribute_value_unquoted:
      return in_attribute_value(kUnquotedStops);
    case State::self_closing_start_tag:
      return in_self_closing_start_tag();
    case State::markup_declaration_open:
      return in_markup_declaration_open();
    case State::comment_start:
      return in_comment_start();
    case State::comment:
      return in_comment();
    case State::bogus_comment:
    case State::processing_instruction:
    case State::doctype:
      return in_declaration();
  }
  return Step::starved;
}

// An unfinished comment or doctype counts. An unfinished tag does not.
void Tokenizer::finish_at_end_of_file() {
  if (token_.type == Token::Type::comment || token_.type == Token::Type::doctype) {
    finish_declaration(false);
  } else {
    start_token(Token::Type::end_of_file);
  }
  state_ = State::data;
}

void Tokenizer::start_token(Token::Type type) {
  token_.type = type;
  token_.name.clear();
  token_.data.clear();
  token_.attributes.clear();
  token_.is_self_closing = false;
}

Tokenizer::Step Tokenizer::copy_one(std::string& output) {
  const std::string_view next = input_.available().substr(0, 1);
  output += next.front() == '\0' ? kReplacementCharacter : next;
  input_.advance(1);
  return Step::advanced;
}

Tokenizer::Step Tokenizer::copy_reference(std::string& output, bool is_in_attribute) {
  const std::optional<std::size_t> length =
      decode_character_reference(input_.available(), {is_in_attribute, input_.is_complete()}, output);
  return length ? move_to(state_, *length) : Step::starved;
}

Tokenizer::Step Tokenizer::move_to(State state, std::size_t consumed) {
  state_ = state;
  input_.advance(consumed);
  return Step::advanced;
}

// Whether `text` comes after `offset` bytes, in either case.
Tokenizer::Match Tokenizer::looks_at(std::string_view text, std::size_t offset) const {
  const std::string_view ahead = input_.available().substr(offset, text.size());
  if (!equals_ignoring_case(ahead, text.substr(0, ahead.size()))) return Match::no;
  if (ahead.size() == text.size()) return Match::yes;
  return input_.is_complete() ? Match::no : Match::undecided;
}

// Whether `opening` comes next, and then `name` as the whole of a tag's name.
Tokenizer::Match Tokenizer::looks_at_tag(std::string_view opening, std::string_view name) const {
  if (const Match match = looks_at(opening); match != Match::yes) return match;
  if (const Match match = looks_at(name, opening.size()); match != Match::yes) return match;
  const std::string_view after = input_.available().substr(opening.size() + name.size());
  if (after.empty()) return input_.is_complete() ? Match::no : Match::undecided;
  return is_ascii_whitespace(after[0]) || after[0] == '/' || after[0] == '>' ? Match::yes : Match::no;
}

}  // namespace bulkhead::html
