// https://drafts.csswg.org/css-backgrounds/#borders
#include <array>
#include <cmath>

#include "renderer-process/raster/draw.h"

namespace bulkhead::raster {
namespace {

constexpr std::size_t kSides = 4;

// Cairo works out every dash of a line, seen or not, so a longer border is drawn solid.
constexpr float kLongestDashedLine = 100'000;

Edges times(const Edges& edges, float factor) {
  return {edges.top * factor, edges.right * factor, edges.bottom * factor, edges.left * factor};
}

float width_of(const display::Border& border, std::size_t side) {
  return std::array{border.widths.top, border.widths.right, border.widths.bottom, border.widths.left}[side];
}

std::array<Point, kSides> corners_of(const Rect& rect) {
  return {{rect.origin(), {rect.right(), rect.y}, {rect.right(), rect.bottom()}, {rect.x, rect.bottom()}}};
}

// Fills the band between two fractions of the border's thickness.
void fill_band(cairo_t* context, const display::Border& border, float from, float to) {
  add_shape(context, border.outer.inset(times(border.widths, from)));
  add_shape(context, border.outer.inset(times(border.widths, to)));
  ::cairo_set_fill_rule(context, CAIRO_FILL_RULE_EVEN_ODD);
  ::cairo_fill(context);
}

// The part of the box that is one side's. Its mitres run on inwards, to take in rounded corners.
void add_wedge(cairo_t* context, const display::Border& border, std::size_t side) {
  const Rect& box = border.outer.rect;
  const float reach = std::min(box.width / border.widths.horizontal(), box.height / border.widths.vertical());
  const auto outer = corners_of(box);
  const auto inner = corners_of(box.inset(times(border.widths, border.outer.is_rounded() ? reach : 1)));
  const std::size_t next = (side + 1) % kSides;
  ::cairo_new_sub_path(context);
  for (const Point point : {outer[side], outer[next], inner[next], inner[side]}) {
    ::cairo_line_to(context, point.x, point.y);
  }
  ::cairo_close_path(context);
}

void stroke_dashes(cairo_t* context, const display::Border& border, std::size_t side) {
  const double width = width_of(border, side);
  const bool is_dotted = border.styles[side] == display::LineStyle::dotted;
  const bool has_round_dots = is_dotted && width >= 3;
  std::array<double, 2> dashes{3 * width, 2 * width};
  if (is_dotted) dashes = has_round_dots ? std::array{0.0, 2 * width} : std::array{width, width};
  ::cairo_set_dash(context, dashes.data(), static_cast<int>(dashes.size()), 0);
  ::cairo_set_line_cap(context, has_round_dots ? CAIRO_LINE_CAP_ROUND : CAIRO_LINE_CAP_BUTT);
  ::cairo_set_line_width(context, width);

  const display::RoundedRect middle = border.outer.inset(times(border.widths, 0.5));
  if (middle.is_rounded()) {
    add_shape(context, middle);
  } else {
    const bool is_level = side % 2 == 0;
    const Rect& ends = has_round_dots ? middle.rect : border.outer.rect;
    const Point on_side = corners_of(middle.rect)[side];
    ::cairo_move_to(context, is_level ? ends.x : on_side.x, is_level ? on_side.y : ends.y);
    ::cairo_line_to(context, is_level ? ends.right() : on_side.x, is_level ? on_side.y : ends.bottom());
  }
  ::cairo_stroke(context);
}

bool is_dashed(const display::Border& border, std::size_t side) {
  const display::LineStyle style = border.styles[side];
  return (style == display::LineStyle::dashed || style == display::LineStyle::dotted) &&
         border.outer.rect.width + border.outer.rect.height < kLongestDashedLine &&
         width_of(border, side) >= 0.5;
}

void draw_in_style_of(cairo_t* context, const display::Border& border, std::size_t side) {
  set_color(context, border.colors[side]);
  if (is_dashed(border, side)) return stroke_dashes(context, border, side);
  if (border.styles[side] != display::LineStyle::twin || width_of(border, side) < 3)
    return fill_band(context, border, 0, 1);
  fill_band(context, border, 0, 1.0F / 3);
  fill_band(context, border, 2.0F / 3, 1);
}

// Sides that look alike are drawn in one go, which leaves no seam at their mitre.
void draw_sides(cairo_t* context, const display::Border& border) {
  std::array<bool, kSides> is_done{};
  for (std::size_t side = 0; side < kSides; ++side) {
    is_done[side] = width_of(border, side) <= 0;
  }
  for (std::size_t side = 0; side < kSides; ++side) {
    if (is_done[side] || !border.colors[side].is_visible()) continue;
    const auto is_alike = [&](std::size_t other) {
      return other == side || (!is_dashed(border, side) && border.colors[other] == border.colors[side] &&
                               border.styles[other] == border.styles[side]);
    };
    const SavedState saved(context);
    bool is_whole = true;
    for (std::size_t other = 0; other < kSides; ++other) {
      if (width_of(border, other) <= 0) continue;
      is_whole &= is_alike(other);
      if (!is_alike(other)) continue;
      add_wedge(context, border, other);
      is_done[other] = true;
    }
    is_whole ? ::cairo_new_path(context) : ::cairo_clip(context);
    draw_in_style_of(context, border, side);
  }
}

}  // namespace

void draw_border(cairo_t* context, const display::Border& border) {
  display::Border sharp = border;
  sharp.outer = snapped(border.outer);
  if (!sharp.outer.rect.is_empty()) draw_sides(context, sharp);
}

}  // namespace bulkhead::raster
