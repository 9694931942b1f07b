// Fires the events for one piece of mouse input in one window. It lives on the main thread's stack.
#pragma once

#include "common/geometry.h"
#include "ipc/messages/input.h"
#include "renderer-process/dom/element.h"

namespace bulkhead::web {

class Window;

inline constexpr int kMousePointerId = 1;  // As in Chromium.

class MouseEvents {
 public:
  // `position` is in that window's viewport.
  MouseEvents(Window& window, const msg::MouseInput& input, Point position, Point movement = {})
      : window_(window), input_(input), position_(position), movement_(movement) {}

  Window& window() const { return window_; }
  const msg::MouseInput& input() const { return input_; }
  Point position() const { return position_; }

  // The type decides the kind of event. False if a listener cancelled it.
  bool fire(dom::Node& target, const std::string& type, dom::Element* related = nullptr) const;
  js::Root<dom::Event> make(const js::Interface& kind, const std::string& type) const;

  // The pointer has gone from one element to another. Either may be null.
  void fire_boundary_events(const js::Root<dom::Element>& from, const js::Root<dom::Element>& to) const;

 private:
  void set_button_fields(dom::Event& event) const;

  Window& window_;
  const msg::MouseInput& input_;
  Point position_;
  Point movement_;
};

}  // namespace bulkhead::web
