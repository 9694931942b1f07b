#include "renderer-process/web/page/input/keyboard.h"

#include <unicode/unistr.h>

#include "renderer-process/dom/forms/control_state.h"
#include "renderer-process/dom/forms/form_element.h"
#include "renderer-process/dom/interactive_elements.h"
#include "renderer-process/dom/popover.h"
#include "renderer-process/encoding/decoder.h"
#include "renderer-process/js/convert.h"
#include "renderer-process/web/page/frames/frame_links.h"
#include "renderer-process/web/page/input/control_input.h"
#include "renderer-process/web/page/input/document_editor.h"
#include "renderer-process/web/page/input/editing.h"
#include "renderer-process/web/page/input/focus.h"
#include "renderer-process/web/page/input/tab_order.h"
#include "renderer-process/web/page/input/ui_events.h"

namespace bulkhead::web {
namespace {

using dom::Element;

// Where the next key event goes. It is found anew for each, since a listener may move the focus.
struct KeyTarget {
  explicit KeyTarget(Window& local_root) : window(focused_window(local_root)) {
    const dom::Document& document = window->document();
    element = window->document().user_targets().focused();
    if (!element) element = document.body() != nullptr ? document.body() : document.first_element_child();
  }

  // Null unless the element is a text field that still has the focus.
  dom::TextControl* field() const {
    return has_focus() && dom::is_text_field(*element) ? dom::TextControl::from(element.get()) : nullptr;
  }

  bool is_in_control() const { return has_focus() && element->is_form_control(); }
  bool has_focus() const { return element && element->has_state(dom::ElementState::focus); }

  js::Root<Window> window;
  js::Root<Element> element;
};

// False if a listener cancelled it.
bool fire_key_event(const KeyTarget& target, const std::string& type, const msg::KeyInput& key) {
  if (!target.element) return true;
  const int char_code = type == "keypress" ? icu::UnicodeString::fromUTF8(key.text).char32At(0) : 0;
  const js::Root<dom::Event> event =
      make_event(keyboard_event_interface, type,
                 {{"view", target.window.value()},
                  {"key", js::to_js(key.key)},
                  {"code", js::to_js(key.code)},
                  {"location", js::to_js(key.location)},
                  {"repeat", js::to_js(key.is_repeat)},
                  {"charCode", js::to_js(char_code)},
                  {"keyCode", js::to_js(char_code != 0 ? char_code : key.key_code)}},
                 kUserEventFlags);
  set_modifier_fields(*event, key.modifiers);
  return target.element->fire(*event) && !target.window->is_shut_down();
}

bool is_push_button(const Element& element) {
  const dom::FormControl* control = dom::FormControl::from(&element);
  return (control != nullptr && control->is_push_button()) ||
         dom::SummaryElement::details_for(element) != nullptr;
}

bool is_pressed_by_space(const Element& element) {
  return is_push_button(element) || dom::is_checkable(dom::input_type_of(element));
}

bool is_shortcut(const msg::KeyInput& key) {
  return (key.modifiers & (msg::kControlKey | msg::kMetaKey)) != 0 && (key.modifiers & msg::kAltKey) == 0;
}

// The default action of keydown. If there is one, no keypress follows.
bool act_on_key_down(const KeyTarget& target, const msg::KeyInput& key) {
  dom::UserTargets& targets = target.window->document().user_targets();
  if (key.key == "Tab" && (key.modifiers & ~msg::kShiftKey) == 0) {
    move_focus_in_tab_order(*target.window, key.modifiers != 0);
    return true;
  }
  if (key.key == "Escape" && dom::dismiss_topmost_popover(target.window->document())) return true;
  if (key.key == "Escape" && targets.modal_dialog() != nullptr) {
    js::as<dom::DialogElement>(targets.modal_dialog())->request_close(std::nullopt);
    return true;
  }
  if (!target.is_in_control() && document_editor->apply_key(*target.window, key)) return true;
  if (!target.has_focus()) return false;
  Element& element = *target.element;
  if (key.key == "Enter" && element.is_link()) {
    element.click(true);
    return true;
  }
  if (key.key == " " && is_pressed_by_space(element)) targets.set_pressed(&element);
  if (key.modifiers == 0 && navigate_in_control(element, key.key)) return true;
  return target.field() != nullptr && apply_editing_key(*target.field(), key);
}

bool act_on_enter(const KeyTarget& target) {
  Element& element = *target.element;
  if (is_push_button(element)) {
    element.click(true);
    return true;
  }
  dom::TextControl* control = dom::TextControl::from(&element);
  if (control == nullptr) return false;
  if (control->is_text_field()) insert_line_break(*control);
  if (control->is_multi_line()) return true;
  control->finish_editing();
  if (const js::Root<dom::FormElement> form = control->form()) form->submit_implicitly();
  return true;
}

// The default action of keypress.
bool act_on_typed_text(const KeyTarget& target, const msg::KeyInput& key) {
  const std::string& text = key.text;
  if (!target.is_in_control() && document_editor->type(*target.window, text, key.modifiers)) return true;
  if (!target.has_focus()) return false;
  if (text == "\r" || text == "\n") return act_on_enter(target);
  if (target.field() == nullptr)
    return (text == " " && is_pressed_by_space(*target.element)) || type_ahead(*target.element, text);
  const bool is_control_character = static_cast<unsigned char>(text.front()) < ' ' || text.front() == '\x7f';
  if (!is_control_character) insert_text(*target.field(), text);
  return true;
}

bool press_key(Window& local_root, const msg::KeyInput& key) {
  drop_focus_if_unfit(focused_window(local_root));
  const KeyTarget down(local_root);
  if (key.key != "Escape") down.window->note_user_input();
  {
    const js::RealmScope realm(*down.window);
    if (!fire_key_event(down, "keydown", key) || act_on_key_down(down, key)) return true;
  }
  if (key.text.empty() || is_shortcut(key)) return false;
  const KeyTarget typed(local_root);
  const js::RealmScope realm(*typed.window);
  return !fire_key_event(typed, "keypress", key) || act_on_typed_text(typed, key);
}

// Space clicks a button as it comes up.
bool release_key(Window& local_root, const msg::KeyInput& key) {
  const KeyTarget target(local_root);
  const js::RealmScope realm(*target.window);
  const bool goes_on = fire_key_event(target, "keyup", key);
  if (key.key != " ") return !goes_on;
  dom::UserTargets& targets = target.window->document().user_targets();
  const bool was_pressed = target.has_focus() && targets.pressed() == target.element.get();
  targets.set_pressed(nullptr);
  if (goes_on && was_pressed && is_pressed_by_space(*target.element)) target.element->click(true);
  return !goes_on || was_pressed;
}

}  // namespace

bool handle_key(Window& local_root, const msg::KeyInput& input) {
  msg::KeyInput key = input;
  for (std::string* text : {&key.key, &key.code, &key.text}) {
    *text = encoding::decode(*text);
  }
  note_input_device(local_root, FocusCause::keyboard);
  return key.action == msg::KeyAction::down ? press_key(local_root, key) : release_key(local_root, key);
}

bool handle_text(Window& local_root, const msg::TextInput& input) {
  const KeyTarget target(local_root);
  const js::RealmScope realm(*target.window);
  target.window->note_user_input();
  if (!target.is_in_control()) return document_editor->type(*target.window, encoding::decode(input.text), 0);
  if (target.field() == nullptr) return false;
  insert_text(*target.field(), encoding::decode(input.text));
  return true;
}

}  // namespace bulkhead::web
