// The tokenizer's states for text: https://html.spec.whatwg.org/multipage/parsing.html#data-state

#include "renderer-process/html/tokenizer/tokenizer.h"

namespace bulkhead::html {
namespace {

constexpr ByteSet kDataStops("<&");
constexpr ByteSet kScriptStops("<");
constexpr ByteSet kEscapedScriptStops("<-");
constexpr ByteSet kCdataStops("]");

}  // namespace

// Text that has been gathered goes out before the next token starts.
Tokenizer::Step Tokenizer::end_text(State next) {
  state_ = next;
  return token_.data.empty() ? Step::advanced : Step::emitted;
}

Tokenizer::Step Tokenizer::in_data() {
  const std::optional<char> stop = copy_until(kDataStops, token_.data);
  if (!stop) return Step::starved;
  if (stop == '<') return end_text(State::tag_open);
  if (stop == '&') return copy_reference(token_.data, false);
  token_.data += '\0';  // The tree builder decides what becomes of it.
  return move_to(State::data, 1);
}

// RCDATA, RAWTEXT and PLAINTEXT, which differ only in the bytes that they stop at.
Tokenizer::Step Tokenizer::in_raw_text(const ByteSet& stops) {
  const std::optional<char> stop = copy_until(stops, token_.data);
  if (!stop) return Step::starved;
  return stop == '&' ? copy_reference(token_.data, false) : at_possible_end_tag();
}

// Only the end tag of the element that the text is in counts as a tag.
Tokenizer::Step Tokenizer::at_possible_end_tag() {
  const Match match = last_start_tag_.empty() ? Match::no : looks_at_tag("</", last_start_tag_);
  if (match == Match::undecided) return Step::starved;
  return match == Match::yes ? end_text(State::tag_open) : copy_one(token_.data);
}

Tokenizer::Step Tokenizer::in_script_data() {
  if (!copy_until(kScriptStops, token_.data)) return Step::starved;
  const Match escape = looks_at("<!--");
  if (escape == Match::undecided) return Step::starved;
  if (escape == Match::no) return at_possible_end_tag();
  // The dashes stay unread, since they may also be those of "-->".
  token_.data += "<!";
  return move_to(State::script_data_escaped, 2);
}

// After "<!--" in a script.
Tokenizer::Step Tokenizer::in_script_data_escaped() {
  if (!copy_until(kEscapedScriptStops, token_.data)) return Step::starved;
  const Match end = looks_at("-->");
  const Match inner_script = looks_at_tag("<", "script");
  if (end == Match::undecided || inner_script == Match::undecided) return Step::starved;
  if (end == Match::yes) return move_to(State::script_data);
  if (inner_script == Match::yes) return move_to(State::script_data_double_escaped);
  return at_possible_end_tag();
}

// After "<!-- <script>" in a script, where "</script>" ends only the inner one.
Tokenizer::Step Tokenizer::in_script_data_double_escaped() {
  if (!copy_until(kEscapedScriptStops, token_.data)) return Step::starved;
  const Match end = looks_at("-->");
  const Match inner_end_tag = looks_at_tag("</", "script");
  if (end == Match::undecided || inner_end_tag == Match::undecided) return Step::starved;
  if (end == Match::yes) return move_to(State::script_data);
  if (inner_end_tag == Match::yes) state_ = State::script_data_escaped;
  return copy_one(token_.data);
}

Tokenizer::Step Tokenizer::in_cdata_section() {
  const std::optional<char> stop = copy_until(kCdataStops, token_.data);
  const Match end = looks_at("]]>");
  if (!stop || end == Match::undecided) return Step::starved;
  if (end == Match::yes) return move_to(State::data, 3);
  token_.data += *stop;
  return move_to(State::cdata_section, 1);
}

}  // namespace bulkhead::html
