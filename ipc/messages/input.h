// The user's input, as the window, the shell and DevTools give it to a tab, and as a renderer receives it.
// Names and numbers are those of https://w3c.github.io/uievents/
#pragma once

#include <boost/describe/enum.hpp>

#include <cstdint>
#include <string>
#include <variant>

namespace bulkhead::msg {

// The keys that are held. The bits are those of the DevTools protocol.
using Modifiers = std::uint8_t;
inline constexpr Modifiers kAltKey = 1 << 0;
inline constexpr Modifiers kControlKey = 1 << 1;
inline constexpr Modifiers kMetaKey = 1 << 2;
inline constexpr Modifiers kShiftKey = 1 << 3;

// In the order of MouseEvent.button, from 0.
BOOST_DEFINE_ENUM_CLASS(MouseButton, left, middle, right, back, forward, none)

// MouseEvent.buttons.
using MouseButtons = std::uint8_t;
constexpr MouseButtons bit_of(MouseButton button) {
  if (button == MouseButton::middle) return 1 << 2;
  if (button == MouseButton::right) return 1 << 1;
  return button == MouseButton::none ? 0 : static_cast<MouseButtons>(1 << static_cast<int>(button));
}

// `leave`: the pointer has left the receiver, for another process's frame or for the outside.
BOOST_DEFINE_ENUM_CLASS(MouseAction, move, down, up, leave)

// A position is in CSS pixels, from the corner of the receiver's viewport: the tab's for the browser, and the
// local root's for a renderer. While a button is held it can lie outside.
struct MouseInput {
  MouseAction action = MouseAction::move;
  float x = 0;
  float y = 0;
  MouseButton button = MouseButton::none;  // The one that goes down or up.
  MouseButtons buttons = 0;                // Those that are held afterwards.
  std::uint8_t click_count = 0;            // 2 for the second down and up of a double click.
  Modifiers modifiers = 0;
};

// Positive deltas scroll right and down, in CSS pixels.
struct WheelInput {
  float x = 0;
  float y = 0;
  float delta_x = 0;
  float delta_y = 0;
  Modifiers modifiers = 0;
};

BOOST_DEFINE_ENUM_CLASS(KeyAction, down, up)

struct KeyInput {
  KeyAction action = KeyAction::down;
  std::string key;             // "a", "A", " ", "Enter", "ArrowLeft".
  std::string code;            // "KeyA", "Space", "Enter". Empty if no key of the keyboard is behind it.
  std::uint16_t key_code = 0;  // The legacy keyCode: 65 for both "a" and "A".
  std::string text;            // What a down types, if anything: "\r" for Enter. With text comes a keypress.
  std::uint8_t location = 0;   // KeyboardEvent.location.
  bool is_repeat = false;
  Modifiers modifiers = 0;
};

// Text that arrives without keys: pasted, or composed by an input method.
struct TextInput {
  std::string text;
};

using Input = std::variant<MouseInput, WheelInput, KeyInput, TextInput>;

// What the pointer looks like over a page: CSS's `cursor`.
BOOST_DEFINE_ENUM_CLASS(Cursor, arrow, pointer, text, wait, crosshair, move, not_allowed, resize_x, resize_y)

}  // namespace bulkhead::msg
