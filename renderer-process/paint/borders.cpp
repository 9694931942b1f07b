// What is drawn at a box's edge: borders, outlines and shadows.

#include <ranges>

#include "renderer-process/paint/canvas.h"

namespace bulkhead::paint {
namespace {

using display::LineStyle;
using display::RoundedRect;
using style::BorderStyle;

// The time that a blur takes grows with its radius.
constexpr float kWidestBlur = 300;

LineStyle line_style_of(BorderStyle style) {
  return style == BorderStyle::dashed    ? LineStyle::dashed
         : style == BorderStyle::dotted  ? LineStyle::dotted
         : style == BorderStyle::double_ ? LineStyle::twin
                                         : LineStyle::solid;
}

// Sets one side of `border` from a side of `style`. The styles that look raised or sunken have two sides in
// shade.
void copy_side(display::Border& border, std::size_t side, const style::ComputedStyle& style,
               std::size_t from) {
  const BorderStyle line = std::array{style.border_top_style, style.border_right_style,
                                      style.border_bottom_style, style.border_left_style}[from];
  const style::Color& given = *std::array{&style.border_top_color(), &style.border_right_color(),
                                          &style.border_bottom_color(), &style.border_left_color()}[from];
  const bool is_sunken = line == BorderStyle::inset || line == BorderStyle::groove;
  const bool is_raised = line == BorderStyle::outset || line == BorderStyle::ridge;
  constexpr display::Color kUnsaidRelief{238, 238, 238, 1};
  display::Color color = given.is_current && (is_sunken || is_raised) ? kUnsaidRelief : style.used(given);
  if (side == 0 || side == 3 ? is_sunken : is_raised) {
    for (std::uint8_t* channel : {&color.red, &color.green, &color.blue}) {
      *channel = static_cast<std::uint8_t>(*channel * 2 / 3);
    }
  }
  border.colors[side] = color;
  border.styles[side] = line_style_of(line);
}

// A <fieldset>'s top border stops on each side of its legend.
void paint_around_legend(const Canvas& canvas, const layout::Box& fieldset, display::Border& border) {
  const Rect& outer = border.outer.rect;
  const Rect legend = fieldset.first_child()->rect().moved(canvas.origin);
  const float bottom = outer.y + std::exchange(border.widths.top, 0);
  canvas.fill({Rect::between(outer.x, outer.y, legend.x, bottom)}, border.colors[0]);
  canvas.fill({Rect::between(legend.right(), outer.y, outer.right(), bottom)}, border.colors[0]);
}

}  // namespace

float reach_of(const style::Shadow& shadow) {
  return shadow.spread + 1.5F * std::min(shadow.blur, kWidestBlur) + 1;
}

void paint_shadows(const Canvas& canvas, const layout::Box& box, const RoundedRect& outer, bool inset) {
  const std::span<const style::Shadow> shadows = box.style->box_shadow().items();
  for (const style::Shadow& shadow : std::views::reverse(shadows)) {
    const display::Color color = box.style->used(shadow.color);
    if (shadow.is_inset != inset || !color.is_visible()) continue;
    const RoundedRect edge = inset ? outer.inset(box.border()) : outer;
    const float blur = std::min(shadow.blur, kWidestBlur);
    const Rect bounds = inset ? edge.rect : edge.rect.moved(shadow.offset).outset(reach_of(shadow));
    canvas.add(bounds, display::Shadow{edge, shadow.offset, blur, shadow.spread, color, inset});
  }
}

void paint_text_shadows(const Canvas& canvas, const display::GlyphRun& run, const Rect& bounds,
                        const style::ComputedStyle& style) {
  const std::span<const style::Shadow> shadows = style.text_shadow().items();
  for (const style::Shadow& shadow : std::views::reverse(shadows)) {
    display::GlyphRun copy = run;
    copy.origin = copy.origin + shadow.offset;
    copy.color = style.used(shadow.color);
    if (!copy.color.is_visible()) continue;
    canvas.add(bounds, shadow.blur > 0
                           ? display::Drawing(display::TextShadow{std::move(copy), bounds, shadow.blur})
                           : display::Drawing(std::move(copy)));
  }
}

void paint_border(const Canvas& canvas, const layout::Box& box, const RoundedRect& outer, Edges widths) {
  if (widths == Edges()) return;
  display::Border border{outer, widths};
  for (std::size_t side = 0; side < border.colors.size(); ++side) {
    copy_side(border, side, *box.style, side);
  }
  if (box.is_html("fieldset"_name) && box.first_child() != nullptr &&
      box.first_child()->is_html("legend"_name))
    paint_around_legend(canvas, box, border);
  canvas.add(outer.rect, border);
}

// A collapsed border is centred on the cell's edge. The neighbouring cell draws the same line again.
void paint_shared_borders(const Canvas& canvas, const layout::Box& cell) {
  const auto& shared = *cell.extras().shared_borders;
  const Edges& half = cell.border();
  display::Border border{
      {cell.border_box().moved(canvas.origin).inset({-half.top, -half.right, -half.bottom, -half.left})},
      half + half};
  for (std::size_t side = 0; side < shared.size(); ++side) {
    if (shared[side].winner != nullptr)
      copy_side(border, side, *shared[side].winner->style, shared[side].side);
  }
  if (border.widths != Edges()) canvas.add(border.outer.rect, border);
}

void paint_outline(const Canvas& canvas, const layout::Box& box, const RoundedRect& outer) {
  const style::ComputedStyle& style = *box.style;
  if (style.outline_style == BorderStyle::none) return;
  // The focus ring is two pixels wide, across the edge.
  const bool is_ring = style.outline_style == BorderStyle::auto_;
  const float width = is_ring ? 2 : style.outline_width().px;
  const float reach = -(style.outline_offset().px + (is_ring ? 1 : width));
  display::Border outline{outer.inset({reach, reach, reach, reach}), {width, width, width, width}};
  if (is_ring && !outer.is_rounded() && outer.rect.height > 2 * width)
    outline.outer.radii.fill({width + 1, width + 1});
  outline.colors.fill(style.used(style.outline_color()));
  outline.styles.fill(line_style_of(style.outline_style));
  if (width > 0) canvas.add(outline.outer.rect, outline);
}

}  // namespace bulkhead::paint
