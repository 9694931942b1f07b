// SDL's events, in the window's terms. It belongs to the ui thread.
#pragma once

#include "browser-process/window/platform.h"

union SDL_Event;  // NOLINT(readability-identifier-naming): SDL's name.

namespace bulkhead::window {

class SdlEvents {
 public:
  std::optional<NativeEvent> next();

 private:
  std::optional<NativeEvent> translate(const SDL_Event& event);
  RawKey translate_key(const SDL_Event& event);
  std::optional<NativeEvent> translate_button(const SDL_Event& event);
  msg::WheelInput translate_wheel(const SDL_Event& event) const;
  msg::MouseInput mouse(msg::MouseAction action) const;

  // As of the event in hand. SDL's own state runs ahead, to the last event that it has queued.
  Point pointer_;
  msg::MouseButtons buttons_ = 0;
  msg::Modifiers modifiers_ = 0;
};

}  // namespace bulkhead::window
