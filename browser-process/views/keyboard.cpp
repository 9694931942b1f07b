#include "browser-process/views/keyboard.h"

#include <algorithm>
#include <optional>
#include <ranges>

#include "common/text.h"

namespace bulkhead {
namespace {

struct Key {
  int usage = 0;  // In the keyboard page of the USB HID usage tables.
  std::string code;
  std::uint16_t key_code = 0;
  std::string plain;
  std::string shifted;
  std::uint8_t location = 0;
};

constexpr std::uint8_t kLeftSide = 1;
constexpr std::uint8_t kRightSide = 2;
constexpr std::uint8_t kKeypad = 3;

std::vector<Key> irregular_keys() {
  return {
      {40, "Enter", 13, "Enter"},
      {41, "Escape", 27, "Escape"},
      {42, "Backspace", 8, "Backspace"},
      {43, "Tab", 9, "Tab"},
      {44, "Space", 32, " "},
      {45, "Minus", 189, "-", "_"},
      {46, "Equal", 187, "=", "+"},
      {47, "BracketLeft", 219, "[", "{"},
      {48, "BracketRight", 221, "]", "}"},
      {49, "Backslash", 220, "\\", "|"},
      {51, "Semicolon", 186, ";", ":"},
      {52, "Quote", 222, "'", "\""},
      {53, "Backquote", 192, "`", "~"},
      {54, "Comma", 188, ",", "<"},
      {55, "Period", 190, ".", ">"},
      {56, "Slash", 191, "/", "?"},
      {57, "CapsLock", 20, "CapsLock"},
      {73, "Insert", 45, "Insert"},
      {74, "Home", 36, "Home"},
      {75, "PageUp", 33, "PageUp"},
      {76, "Delete", 46, "Delete"},
      {77, "End", 35, "End"},
      {78, "PageDown", 34, "PageDown"},
      {79, "ArrowRight", 39, "ArrowRight"},
      {80, "ArrowLeft", 37, "ArrowLeft"},
      {81, "ArrowDown", 40, "ArrowDown"},
      {82, "ArrowUp", 38, "ArrowUp"},
      {88, "NumpadEnter", 13, "Enter", "", kKeypad},
      {101, "ContextMenu", 93, "ContextMenu"},
      {224, "ControlLeft", 17, "Control", "", kLeftSide},
      {225, "ShiftLeft", 16, "Shift", "", kLeftSide},
      {226, "AltLeft", 18, "Alt", "", kLeftSide},
      {227, "MetaLeft", 91, "Meta", "", kLeftSide},
      {228, "ControlRight", 17, "Control", "", kRightSide},
      {229, "ShiftRight", 16, "Shift", "", kRightSide},
      {230, "AltRight", 18, "Alt", "", kRightSide},
      {231, "MetaRight", 92, "Meta", "", kRightSide},
  };
}

std::vector<Key> list_keys() {
  std::vector<Key> keys = irregular_keys();
  for (char letter = 'A'; letter <= 'Z'; ++letter) {
    const std::string capital(1, letter);
    keys.push_back({4 + letter - 'A', "Key" + capital, static_cast<std::uint16_t>(letter),
                    to_ascii_lower(capital), capital});
  }
  constexpr std::string_view kDigits = "1234567890";
  constexpr std::string_view kAboveDigits = "!@#$%^&*()";
  for (int index = 0; index < 10; ++index) {
    const std::string digit(1, kDigits[index]);
    keys.push_back({30 + index, "Digit" + digit, static_cast<std::uint16_t>(digit[0]), digit,
                    std::string(1, kAboveDigits[index])});
  }
  for (int number = 1; number <= 12; ++number) {
    const std::string name = fmt::format("F{}", number);
    keys.push_back({57 + number, name, static_cast<std::uint16_t>(111 + number), name});
  }
  return keys;
}

const std::vector<Key>& all_keys() {
  static const std::vector<Key> keys = list_keys();
  return keys;
}

bool is_chord(msg::Modifiers modifiers) {
  return (modifiers & ~msg::kShiftKey) != 0;
}

msg::KeyInput going_down(const Key& key, msg::Modifiers modifiers) {
  const bool is_shifted = (modifiers & msg::kShiftKey) != 0 && !key.shifted.empty();
  msg::KeyInput input{.key = is_shifted ? key.shifted : key.plain,
                      .code = key.code,
                      .key_code = key.key_code,
                      .location = key.location,
                      .modifiers = modifiers};
  if (is_chord(modifiers)) return input;
  if (input.key.size() == 1) input.text = input.key;
  if (input.key == "Enter") input.text.push_back('\r');
  return input;
}

msg::KeyInput going_up(msg::KeyInput input, msg::Modifiers modifiers) {
  input.action = msg::KeyAction::up;
  input.text.clear();
  input.modifiers = modifiers;
  return input;
}

std::size_t length_of_first_character(std::string_view text) {
  const auto continues = [](char byte) { return (byte & 0xC0) == 0x80; };
  return std::find_if_not(text.begin() + 1, text.end(), continues) - text.begin();
}

// `name` is a character, or a key's `key` or `code` in any case.
std::optional<msg::KeyInput> find_key(std::string_view name, msg::Modifiers modifiers) {
  if (name.empty()) return std::nullopt;
  const bool is_character = length_of_first_character(name) == name.size();
  const std::string wanted = is_character ? std::string(name) : to_ascii_lower(name);
  for (const Key& key : all_keys()) {
    if (wanted == key.shifted) return going_down(key, modifiers | msg::kShiftKey);
    if (wanted == to_ascii_lower(key.plain) || wanted == to_ascii_lower(key.code))
      return going_down(key, modifiers);
  }
  if (!is_character) return std::nullopt;
  return msg::KeyInput{.key = wanted, .text = is_chord(modifiers) ? "" : wanted, .modifiers = modifiers};
}

msg::Modifiers modifier_of(std::string_view key) {
  if (key == "Control") return msg::kControlKey;
  if (key == "Shift") return msg::kShiftKey;
  if (key == "Alt") return msg::kAltKey;
  return key == "Meta" ? msg::kMetaKey : 0;
}

}  // namespace

msg::KeyInput key_with_usage(int usage, msg::Modifiers modifiers) {
  const auto found = std::ranges::find(all_keys(), usage, &Key::usage);
  if (found == all_keys().end()) return {.key = "Unidentified", .modifiers = modifiers};
  return going_down(*found, modifiers);
}

Result<std::vector<msg::Input>> press_key(std::string_view name) {
  std::vector<msg::KeyInput> held;
  msg::Modifiers modifiers = 0;
  while (!name.empty()) {
    const std::string_view part = name.substr(0, name.find('+', 1));
    const bool is_last = part.size() == name.size();
    std::optional<msg::KeyInput> key = find_key(to_ascii_lower(part) == "ctrl" ? "Control" : part, modifiers);
    if (!key) return fail("there is no key \"{:.40}\": try Enter, Tab, ArrowDown, a or Control+a", part);
    const msg::Modifiers modifier = modifier_of(key->key);
    name.remove_prefix(part.size() + (is_last ? 0 : 1));
    if (!is_last && (modifier == 0 || name.empty()))
      return fail("only Control, Shift, Alt and Meta go before a +, and a key goes after it");
    modifiers |= modifier;
    key->modifiers |= modifier;
    held.push_back(std::move(*key));
  }
  std::vector<msg::Input> inputs(held.begin(), held.end());
  for (const msg::KeyInput& key : std::views::reverse(held)) {
    inputs.emplace_back(going_up(key, key.modifiers & ~modifier_of(key.key)));
  }
  return inputs;
}

std::vector<msg::Input> type_text(std::string_view text) {
  std::vector<msg::Input> inputs;
  while (!text.empty()) {
    const std::string_view character = text.substr(0, length_of_first_character(text));
    text.remove_prefix(character.size());
    const msg::KeyInput key = *find_key(character, 0);
    inputs.emplace_back(key);
    inputs.emplace_back(going_up(key, key.modifiers));
  }
  return inputs;
}

}  // namespace bulkhead
