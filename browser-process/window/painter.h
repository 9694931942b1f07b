// Draws controls, and notes where each is as it goes, so that what is seen and what is clicked cannot differ.
// It belongs to the ui thread.
#pragma once

#include <vector>

#include "browser-process/window/action.h"

namespace bulkhead::window {

struct Hotspot {
  Rect rect;
  Action action;
};

// The last that has the point.
std::optional<Action> action_at(const std::vector<Hotspot>& hotspots, Point point);

enum class Icon { back, forward, reload, cross, plus, frames, chart };

class Painter {
 public:
  Painter(Canvas& target, std::optional<Action> hovered, std::vector<Hotspot>& hotspots)
      : canvas(target), hovered_(hovered), hotspots_(hotspots) {
    hotspots.clear();
  }

  // True if the pointer is on it.
  bool add_hotspot(const Rect& rect, const Action& action);

  // Without an action it is disabled.
  void icon_button(const Rect& rect, Icon icon, std::optional<Action> action, Color color);
  // Returns the left edge of a button whose top right corner is given. With a colour, it is the main one.
  float button(Point top_right, std::string_view label, const Action& action,
               std::optional<Color> color = {});
  float button_width(std::string_view label) const;

  // White text on a colour, such as a process's.
  void badge(const Rect& rect, std::string_view text, Color color, float radius);
  float badge_width(std::string_view text) const;

  void icon(Icon icon, Point center, Color color, float scale = 1);

  static constexpr float kButtonHeight = 32;

  Canvas& canvas;

 private:
  std::optional<Action> hovered_;
  std::vector<Hotspot>& hotspots_;
};

}  // namespace bulkhead::window
