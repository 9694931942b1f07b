#include "browser-process/window/painter.h"

#include <ranges>

#include "browser-process/window/theme.h"

namespace bulkhead::window {
namespace {

constexpr TextStyle kButtonText{.is_bold = true, .align = TextStyle::Align::center};
constexpr TextStyle kBadgeText{
    .color = theme::kSurface, .size = 11, .is_bold = true, .align = TextStyle::Align::center};
constexpr float kIconStroke = 1.7F;

using Strokes = std::vector<std::vector<Point>>;

// Around the icon's centre.
Strokes strokes_of(Icon icon) {
  switch (icon) {
    case Icon::back:
      return {{{6, 0}, {-6, 0}}, {{-1, -5}, {-6, 0}, {-1, 5}}};
    case Icon::forward:
      return {{{-6, 0}, {6, 0}}, {{1, -5}, {6, 0}, {1, 5}}};
    case Icon::reload:
      return {{{6, -6}, {6, -2}, {2, -2}}};
    case Icon::cross:
      return {{{-5, -5}, {5, 5}}, {{5, -5}, {-5, 5}}};
    case Icon::plus:
      return {{{-5, 0}, {5, 0}}, {{0, -5}, {0, 5}}};
    case Icon::frames:
      return {{{-7, -6}, {7, -6}, {7, 6}, {-7, 6}, {-7, -6}}, {{-1, 6}, {-1, -1}, {7, -1}}};
    case Icon::chart:
      return {{{-7, 0}, {-4, 0}, {-2, -6}, {2, 6}, {4, 0}, {7, 0}}};
  }
  return {};
}

}  // namespace

std::optional<Action> action_at(const std::vector<Hotspot>& hotspots, Point point) {
  for (const auto& hotspot : std::views::reverse(hotspots)) {
    if (hotspot.rect.contains(point)) return hotspot.action;
  }
  return std::nullopt;
}

bool Painter::add_hotspot(const Rect& rect, const Action& action) {
  hotspots_.push_back({rect, action});
  return hovered_ == action;
}

void Painter::icon_button(const Rect& rect, Icon shape, std::optional<Action> action, Color color) {
  if (action && add_hotspot(rect, *action)) canvas.fill(rect, theme::kHover, rect.height / 2);
  icon(shape, rect.center(), action ? color : theme::kDisabled, std::min(rect.height / 28, 1.0F));
}

float Painter::button(Point top_right, std::string_view label, const Action& action,
                      std::optional<Color> color) {
  const float width = button_width(label);
  const Rect rect{top_right.x - width, top_right.y, width, kButtonHeight};
  canvas.fill(rect, color.value_or(theme::kSurface), 7);
  if (!color) canvas.outline(rect, theme::kDisabled, 7, 1);
  if (add_hotspot(rect, action)) canvas.fill(rect, theme::kHover, 7);
  TextStyle style = kButtonText;
  style.color = color ? theme::kSurface : theme::kText;
  canvas.text(label, rect, style);
  return rect.x;
}

float Painter::button_width(std::string_view label) const {
  return std::max(canvas.width_of(label, kButtonText) + 32, 76.0F);
}

void Painter::badge(const Rect& rect, std::string_view text, Color color, float radius) {
  canvas.fill(rect, color, radius);
  canvas.text(text, rect, kBadgeText);
}

float Painter::badge_width(std::string_view text) const {
  return canvas.width_of(text, kBadgeText) + 12;
}

void Painter::icon(Icon shape, Point center, Color color, float scale) {
  if (shape == Icon::reload) canvas.arc(center, 6 * scale, 0.06F, 0.93F, color, kIconStroke * scale);
  for (std::vector<Point>& stroke : strokes_of(shape)) {
    for (Point& point : stroke) {
      point = center + Point{point.x * scale, point.y * scale};
    }
    canvas.lines(stroke, color, std::max(kIconStroke * scale, 1.4F));
  }
}

}  // namespace bulkhead::window
