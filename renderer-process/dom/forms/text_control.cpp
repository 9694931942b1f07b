#include "renderer-process/dom/forms/text_control.h"

#include <algorithm>
#include <utility>

#include "renderer-process/dom/document.h"
#include "renderer-process/dom/forms/input_type.h"
#include "renderer-process/dom/utf16.h"

namespace bulkhead::dom {
namespace {

std::string with_line_feeds(std::string text) {
  std::size_t size = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '\r' && text[i + 1] == '\n') continue;
    text[size++] = text[i] == '\r' ? '\n' : text[i];
  }
  text.resize(size);
  return text;
}

}  // namespace

TextControl* TextControl::from(const Node* node) {
  FormControl* control = FormControl::from(node);
  return control != nullptr && control->is_text_control() ? static_cast<TextControl*>(control) : nullptr;
}

js::Root<Node> TextControl::shallow_clone(Document& owner) const {
  const js::Root<Node> copy = Element::shallow_clone(owner);
  static_cast<TextControl&>(*copy).own_value_ = own_value_;
  return copy;
}

void TextControl::reset() {
  forget_own_value();
  report_value_change();
}

void TextControl::forget_own_value() {
  own_value_.reset();
  value_before_editing_.reset();
  was_edited_ = false;
}

void TextControl::set_value(std::string value) {
  if (value != text()) selection_ = {value.size(), value.size()};
  own_value_ = std::move(value);
  report_outside_bytes();
  was_edited_ = false;
  report_value_change();
}

std::optional<int> TextControl::length_limit(const Name& attribute_name) const {
  const std::optional<int> limit = parse_integer(attribute_or_empty(attribute_name));
  return has_length_limits() && limit >= 0 ? limit : std::nullopt;
}

// The markup may have changed the text under the selection.
TextSelection TextControl::selection() const {
  const std::string whole = text();
  const auto fitted = [&](std::size_t offset) {
    offset = std::min(offset, whole.size());
    return byte_offset(whole, utf16_length(std::string_view(whole).substr(0, offset)));
  };
  return {fitted(selection_.start), fitted(selection_.end), selection_.is_backward};
}

void TextControl::set_selection(TextSelection selection) {
  if (std::exchange(selection_, selection) == selection) return;
  report_state_change();
  queue_selection_events();
}

void TextControl::set_selection_for_script(TextSelection selection) {
  owes_select_event_ |= selection != selection_;
  set_selection(selection);
}

void TextControl::queue_selection_events() {
  DocumentObserver* observer = document().observer();
  if (observer == nullptr || std::exchange(has_queued_selection_events_, true)) return;
  observer->queue_task("fire selectionchange", [this, keep = js::Root<Element>(this)] {
    has_queued_selection_events_ = false;
    fire("selectionchange", {.bubbles = true});
    if (std::exchange(owes_select_event_, false) || selection_.start != selection_.end)
      fire("select", {.bubbles = true});
  });
}

void TextControl::edit(std::string text, std::size_t caret) {
  if (!value_before_editing_) value_before_editing_ = value();
  own_value_ = std::move(text);
  was_edited_ = true;
  set_selection({caret, caret});
  report_value_change();
}

void TextControl::finish_editing() {
  const std::optional<std::string> before = std::exchange(value_before_editing_, std::nullopt);
  if (before && *before != value()) fire("change", {.bubbles = true});
}

bool TextControl::breaks_rule(Violation violation) const {
  if (violation == Violation::value_missing)
    return has_attribute("required"_name) && is_editable() && value().empty();
  if (!was_edited_ || value().empty()) return false;
  const auto length = static_cast<int>(utf16_length(value()));
  if (violation == Violation::too_long) return length > length_limit("maxlength"_name).value_or(length);
  return violation == Violation::too_short && length < length_limit("minlength"_name).value_or(length);
}

std::string TextAreaElement::value() const {
  return own_value() ? *own_value() : with_line_feeds(child_text());
}

// A selection that shorter text has cut stays cut.
void TextAreaElement::child_changed(Node* /*added*/) {
  if (first_child() == nullptr && !own_value()) store_selection({});
  report_value_change();
}

void TextAreaElement::set_value(std::string value) {
  TextControl::set_value(with_line_feeds(std::move(value)));
}

}  // namespace bulkhead::dom
