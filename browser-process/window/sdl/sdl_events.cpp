#include "browser-process/window/sdl/sdl_events.h"

#include <SDL.h>

namespace bulkhead::window {
namespace {

constexpr float kPixelsPerNotch = 60;

msg::Modifiers modifiers_of(int held) {
  return ((held & KMOD_LALT) != 0 ? msg::kAltKey : 0) | ((held & KMOD_CTRL) != 0 ? msg::kControlKey : 0) |
         ((held & KMOD_GUI) != 0 ? msg::kMetaKey : 0) | ((held & KMOD_SHIFT) != 0 ? msg::kShiftKey : 0);
}

// SDL reports what a key types as an event of its own, straight after the key.
std::string take_typed_text() {
  SDL_Event next{};
  const auto look = [&](SDL_eventaction action) {
    return ::SDL_PeepEvents(&next, 1, action, SDL_KEYDOWN, SDL_TEXTINPUT) == 1;
  };
  if (!look(SDL_PEEKEVENT) || next.type != SDL_TEXTINPUT || !look(SDL_GETEVENT)) return {};
  return next.text.text;
}

}  // namespace

std::optional<NativeEvent> SdlEvents::next() {
  ::SDL_PumpEvents();
  SDL_Event event{};
  while (::SDL_PeepEvents(&event, 1, SDL_GETEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT) == 1) {
    if (std::optional<NativeEvent> translated = translate(event)) return translated;
  }
  return std::nullopt;
}

std::optional<NativeEvent> SdlEvents::translate(const SDL_Event& event) {
  switch (event.type) {
    case SDL_QUIT:
      return CloseRequested{};
    case SDL_WINDOWEVENT:
      if (event.window.event == SDL_WINDOWEVENT_LEAVE && buttons_ == 0) return mouse(msg::MouseAction::leave);
      if (event.window.event == SDL_WINDOWEVENT_EXPOSED || event.window.event == SDL_WINDOWEVENT_SIZE_CHANGED)
        return Exposed{};
      return std::nullopt;
    case SDL_MOUSEMOTION:
      pointer_ = {static_cast<float>(event.motion.x), static_cast<float>(event.motion.y)};
      return mouse(msg::MouseAction::move);
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
      return translate_button(event);
    case SDL_MOUSEWHEEL:
      return translate_wheel(event);
    case SDL_KEYDOWN:
    case SDL_KEYUP:
      return translate_key(event);
    case SDL_TEXTINPUT:
      return msg::TextInput{event.text.text};
    default:
      return std::nullopt;
  }
}

RawKey SdlEvents::translate_key(const SDL_Event& event) {
  const SDL_Keysym& key = event.key.keysym;
  const bool is_down = event.type == SDL_KEYDOWN;
  modifiers_ = modifiers_of(key.mod);
  return {.action = is_down ? msg::KeyAction::down : msg::KeyAction::up,
          .usage = key.scancode,
          .symbol = key.sym >= ' ' && key.sym <= '~' ? static_cast<char>(key.sym) : '\0',
          .text = is_down ? take_typed_text() : std::string(),
          .modifiers = modifiers_,
          .is_repeat = event.key.repeat != 0};
}

// SDL numbers the buttons in the same order as the web does, but from one.
std::optional<NativeEvent> SdlEvents::translate_button(const SDL_Event& event) {
  if (event.button.button < SDL_BUTTON_LEFT || event.button.button > SDL_BUTTON_X2) return std::nullopt;
  const auto button = static_cast<msg::MouseButton>(event.button.button - SDL_BUTTON_LEFT);
  const bool is_down = event.type == SDL_MOUSEBUTTONDOWN;
  pointer_ = {static_cast<float>(event.button.x), static_cast<float>(event.button.y)};
  buttons_ = is_down ? buttons_ | msg::bit_of(button) : buttons_ & ~msg::bit_of(button);
  msg::MouseInput input = mouse(is_down ? msg::MouseAction::down : msg::MouseAction::up);
  input.button = button;
  input.click_count = event.button.clicks;
  return input;
}

msg::WheelInput SdlEvents::translate_wheel(const SDL_Event& event) const {
  Point delta{event.wheel.preciseX * kPixelsPerNotch, -event.wheel.preciseY * kPixelsPerNotch};
  if ((modifiers_ & msg::kShiftKey) != 0) std::swap(delta.x, delta.y);
  return {pointer_.x, pointer_.y, delta.x, delta.y, modifiers_};
}

msg::MouseInput SdlEvents::mouse(msg::MouseAction action) const {
  return {.action = action, .x = pointer_.x, .y = pointer_.y, .buttons = buttons_, .modifiers = modifiers_};
}

}  // namespace bulkhead::window
