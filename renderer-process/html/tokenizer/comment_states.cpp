// The tokenizer's states for comments, doctypes and processing instructions:
// https://html.spec.whatwg.org/multipage/parsing.html#markup-declaration-open-state

#include "renderer-process/html/tokenizer/declarations.h"
#include "renderer-process/html/tokenizer/tokenizer.h"

namespace bulkhead::html {
namespace {

constexpr ByteSet kCommentStops("-");
constexpr ByteSet kDeclarationStops(">");

}  // namespace

Tokenizer::Step Tokenizer::in_markup_declaration_open() {
  constexpr std::string_view kDoctype = "doctype";
  constexpr std::string_view kCdata = "[CDATA[";
  for (const std::string_view keyword : {std::string_view("--"), kDoctype, kCdata}) {
    if (looks_at(keyword) == Match::undecided) return Step::starved;
  }
  if (allows_cdata_ && input_.available().starts_with(kCdata))
    return move_to(State::cdata_section, kCdata.size());
  if (looks_at(kDoctype) == Match::yes) {
    token_.type = Token::Type::doctype;
    return move_to(State::doctype, kDoctype.size());
  }
  token_.type = Token::Type::comment;
  return looks_at("--") == Match::yes ? move_to(State::comment_start, 2) : move_to(State::bogus_comment);
}

// "<!-->" and "<!--->" are whole comments.
Tokenizer::Step Tokenizer::in_comment_start() {
  if (const std::optional<Step> step = end_comment_at({">", "->"})) return *step;
  return move_to(State::comment);
}

Tokenizer::Step Tokenizer::in_comment() {
  if (!copy_until(kCommentStops, token_.data)) return Step::starved;
  if (const std::optional<Step> step = end_comment_at({"-->", "--!>"})) return *step;
  return copy_one(token_.data);
}

// Nothing if none of `terminators` comes next. One that the end of the file cuts short counts too.
std::optional<Tokenizer::Step> Tokenizer::end_comment_at(
    std::initializer_list<std::string_view> terminators) {
  for (const std::string_view terminator : terminators) {
    const std::string_view ahead = input_.available().substr(0, terminator.size());
    if (!terminator.starts_with(ahead)) continue;
    if (ahead != terminator && !input_.is_complete()) return Step::starved;
    move_to(State::data, ahead.size());
    return Step::emitted;
  }
  return std::nullopt;
}

// A bogus comment, a processing instruction or a doctype.
Tokenizer::Step Tokenizer::in_declaration() {
  const std::optional<char> stop = copy_until(kDeclarationStops, token_.data);
  if (!stop) return Step::starved;
  if (stop != '>') return copy_one(token_.data);
  finish_declaration(true);
  move_to(State::data, 1);
  return Step::emitted;
}

void Tokenizer::finish_declaration(bool is_closed) {
  if (state_ == State::doctype) token_.doctype = read_doctype(token_.data, is_closed);
  if (state_ == State::processing_instruction) read_processing_instruction(token_, is_closed);
}

}  // namespace bulkhead::html
