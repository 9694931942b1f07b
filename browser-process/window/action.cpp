#include "browser-process/window/action.h"

#include <array>

#include "browser-process/views/keyboard.h"
#include "common/text.h"

namespace bulkhead::window {
namespace {

struct Shortcut {
  msg::Modifiers modifiers;
  std::string_view key;
  Action action;
};

using Kind = Action::Kind;

constexpr std::array kShortcuts{
    Shortcut{msg::kControlKey, "t", {Kind::new_tab}},
    Shortcut{msg::kControlKey, "w", {Kind::close_tab}},
    Shortcut{msg::kControlKey, "F4", {Kind::close_tab}},
    Shortcut{msg::kControlKey, "Tab", {Kind::step_tab, 1}},
    Shortcut{msg::kControlKey | msg::kShiftKey, "Tab", {Kind::step_tab, -1}},
    Shortcut{msg::kControlKey, "PageDown", {Kind::step_tab, 1}},
    Shortcut{msg::kControlKey, "PageUp", {Kind::step_tab, -1}},
    Shortcut{msg::kControlKey, "l", {Kind::edit_address}},
    Shortcut{msg::kAltKey, "d", {Kind::edit_address}},
    Shortcut{0, "F6", {Kind::edit_address}},
    Shortcut{msg::kControlKey, "r", {Kind::traverse, 0}},
    Shortcut{0, "F5", {Kind::traverse, 0}},
    Shortcut{msg::kAltKey, "ArrowLeft", {Kind::traverse, -1}},
    Shortcut{msg::kAltKey, "ArrowRight", {Kind::traverse, 1}},
    Shortcut{msg::kControlKey | msg::kShiftKey, "f", {Kind::toggle_outlines}},
    Shortcut{msg::kShiftKey, "Escape", {Kind::toggle_task_manager}},
    Shortcut{msg::kControlKey, "q", {Kind::quit}},
};

}  // namespace

// The place of a key gives its code, and the user's layout its meaning.
msg::KeyInput name_key(const RawKey& raw) {
  msg::KeyInput key = key_with_usage(raw.usage, raw.modifiers);
  key.action = raw.action;
  key.is_repeat = raw.is_repeat;
  const bool is_chord = (raw.modifiers & ~msg::kShiftKey) != 0;
  if (key.key != "Enter" || raw.action == msg::KeyAction::up) key.text = is_chord ? "" : raw.text;
  if (is_ascii_alpha(raw.symbol)) {
    const char capital = to_ascii_upper(raw.symbol);
    key.key = std::string(1, (raw.modifiers & msg::kShiftKey) != 0 ? capital : raw.symbol);
    key.key_code = static_cast<unsigned char>(capital);
  }
  if (!raw.text.empty()) key.key = raw.text;
  return key;
}

std::optional<Action> shortcut_for(const msg::KeyInput& key) {
  for (const Shortcut& shortcut : kShortcuts) {
    if (shortcut.modifiers == key.modifiers && equals_ignoring_case(shortcut.key, key.key))
      return shortcut.action;
  }
  if (key.modifiers == msg::kControlKey && key.code.starts_with("Digit") && key.code != "Digit0")
    return Action{Kind::show_nth_tab, key.code.back() - '0'};
  return std::nullopt;
}

}  // namespace bulkhead::window
