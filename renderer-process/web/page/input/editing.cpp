#include "renderer-process/web/page/input/editing.h"

#include <algorithm>

#include "renderer-process/dom/forms/input_type.h"
#include "renderer-process/dom/utf16.h"
#include "renderer-process/js/convert.h"
#include "renderer-process/web/page/input/text_boundaries.h"
#include "renderer-process/web/page/input/ui_events.h"

namespace bulkhead::web {
namespace {

using dom::TextControl;
using dom::TextSelection;

using CaretMove = std::size_t (*)(std::string_view text, std::size_t offset);

std::size_t text_start(std::string_view /*text*/, std::size_t /*offset*/) {
  return 0;
}

std::size_t text_end(std::string_view text, std::size_t /*offset*/) {
  return text.size();
}

struct EditingKey {
  std::string_view key;
  CaretMove plain;
  CaretMove with_control;
  const char* deletion = nullptr;  // The `inputType` of each, if it deletes rather than moves.
  const char* deletion_with_control = nullptr;
};

constexpr EditingKey kEditingKeys[] = {
    {"ArrowLeft", previous_character, previous_word_start},
    {"ArrowRight", next_character, next_word_end},
    {"ArrowUp", line_above, line_above},
    {"ArrowDown", line_below, line_below},
    {"Home", line_start, text_start},
    {"End", line_end, text_end},
    {"Backspace", previous_character, previous_word_start, "deleteContentBackward", "deleteWordBackward"},
    {"Delete", next_character, next_word_end, "deleteContentForward", "deleteWordForward"}};

bool fire_input_event(TextControl& field, const char* type, const char* input_type, const js::Value& data) {
  dom::EventFlags flags = kUserEventFlags;
  flags.cancelable = std::string_view(type) == "beforeinput";
  return field.fire(*make_event(input_event_interface, type,
                                {{"inputType", js::to_js(input_type)}, {"data", data}}, flags));
}

// False if a listener cancels the edit, or leaves the field unable to take it.
bool may_edit(TextControl& field, const char* input_type, const js::Value& data = js::Value::null()) {
  return field.is_editable() && fire_input_event(field, "beforeinput", input_type, data) &&
         field.is_editable() && field.has_state(dom::ElementState::focus);
}

// The part of `text` that the field accepts in place of its selection.
std::string acceptable_part(const TextControl& field, std::string text) {
  if (!field.is_multi_line()) std::ranges::replace(text, '\n', ' ');
  std::erase(text, '\r');
  if (dom::input_type_of(field) == dom::InputType::number)
    std::erase_if(
        text, [](char c) { return std::string_view("0123456789+-.eE").find(c) == std::string_view::npos; });
  const std::optional<int> limit = field.length_limit("maxlength"_name);
  if (!limit) return text;
  const TextSelection selection = field.selection();
  const auto kept = static_cast<int>(
      dom::utf16_length(field.text().erase(selection.start, selection.end - selection.start)));
  return text.substr(0, dom::byte_offset(text, std::max(*limit - kept, 0)));
}

void replace_text(TextControl& field, const TextSelection& range, const std::string& text,
                  const char* input_type, const js::Value& data = js::Value::null()) {
  if (text.empty() && range.start == range.end) return;
  field.edit(field.text().replace(range.start, range.end - range.start, text), range.start + text.size());
  fire_input_event(field, "input", input_type, data);
}

void delete_text(TextControl& field, CaretMove move, const char* input_type) {
  TextSelection range = field.selection();
  if (range.start == range.end) range = TextSelection::between(range.start, move(field.text(), range.start));
  replace_text(field, range, "", input_type);
}

void move_caret(TextControl& field, CaretMove move, bool extends) {
  const TextSelection old = field.selection();
  std::size_t caret = move(field.text(), old.caret());
  // With text selected, an arrow key only collapses the selection to the end that it points at.
  if (!extends && old.start != old.end && move == previous_character) caret = old.start;
  if (!extends && old.start != old.end && move == next_character) caret = old.end;
  field.set_selection(TextSelection::between(extends ? old.anchor() : caret, caret));
}

}  // namespace

void insert_text(TextControl& field, const std::string& text) {
  if (may_edit(field, "insertText", js::to_js(text))) insert_for_script(field, text);
}

void delete_for_script(TextControl& field, bool is_forward) {
  delete_text(field, is_forward ? next_character : previous_character,
              is_forward ? "deleteContentForward" : "deleteContentBackward");
}

void insert_for_script(TextControl& field, const std::string& text) {
  const std::string accepted = acceptable_part(field, text);
  replace_text(field, field.selection(), accepted, "insertText", js::to_js(accepted));
}

void insert_line_break(TextControl& field) {
  if (may_edit(field, "insertLineBreak") && field.is_multi_line())
    replace_text(field, field.selection(), acceptable_part(field, "\n"), "insertLineBreak");
}

bool apply_editing_key(TextControl& field, const msg::KeyInput& key) {
  if ((key.modifiers & (msg::kAltKey | msg::kMetaKey)) != 0) return false;
  const bool has_control = (key.modifiers & msg::kControlKey) != 0;
  if (has_control && (key.key == "a" || key.key == "A")) {
    field.set_selection({0, field.text().size()});
    return true;
  }
  const auto* command = std::ranges::find(kEditingKeys, key.key, &EditingKey::key);
  if (command == std::end(kEditingKeys)) return false;
  const CaretMove move = has_control ? command->with_control : command->plain;
  if (command->deletion != nullptr) {
    const char* input_type = has_control ? command->deletion_with_control : command->deletion;
    if (may_edit(field, input_type)) delete_text(field, move, input_type);
  } else {
    move_caret(field, move, (key.modifiers & msg::kShiftKey) != 0);
  }
  return true;
}

}  // namespace bulkhead::web
