// Images, and the browser's own look for form controls.

#include "renderer-process/dom/forms/control_state.h"
#include "renderer-process/dom/forms/input_type.h"
#include "renderer-process/layout/inline/caret.h"
#include "renderer-process/layout/tree/replaced_elements.h"
#include "renderer-process/paint/canvas.h"
#include "renderer-process/paint/selection.h"
#include "renderer-process/style/element_data.h"

namespace bulkhead::paint {
namespace {

using display::Color;
using display::RoundedRect;
using dom::InputType;

constexpr Color kEdgeColor{118, 118, 118, 1};
constexpr Color kFaceColor{239, 239, 239, 1};
constexpr Color kAccentColor{0, 117, 255, 1};
constexpr Color kDisabledColor{200, 200, 200, 1};
constexpr float kCornerRadius = 2;

RoundedRect rounded(const Rect& rect, float radius) {
  radius = std::min({radius, rect.width / 2, rect.height / 2});
  RoundedRect shape{rect};
  shape.radii.fill({radius, radius});
  return shape;
}

void paint_face(const Canvas& canvas, const RoundedRect& shape, Color face, Color edge) {
  canvas.fill(shape, face);
  canvas.add(shape.rect, display::Border{shape, {1, 1, 1, 1}, {edge, edge, edge, edge}});
}

// The points are fractions of `area`.
void paint_mark(const Canvas& canvas, const Rect& area, std::vector<Point> points, Color color) {
  for (Point& point : points) {
    point = area.origin() + Point{point.x * area.width, point.y * area.height};
  }
  const float width = area.width / 7;
  canvas.add(area.outset(width), display::Polyline{std::move(points), width, color});
}

void paint_toggle(const Canvas& canvas, const dom::Element& input, const Rect& rect, Color accent,
                  Color edge) {
  const float side = std::min(rect.width, rect.height);
  const Rect square = Rect::at(rect.center() - Point{side / 2, side / 2}, {side, side});
  const bool is_checked = dom::is_checked(input);
  if (dom::input_type_of(input) == InputType::radio) {
    paint_face(canvas, rounded(square, side), display::kWhite, is_checked ? accent : edge);
    if (is_checked) canvas.fill(rounded(square.outset(-std::round(side / 5)), side), accent);
  } else if (dom::is_indeterminate(input) || is_checked) {
    canvas.fill(rounded(square, kCornerRadius), accent);
    const std::vector<Point> dash{{0.2F, 0.5F}, {0.8F, 0.5F}};
    const std::vector<Point> tick{{0.2F, 0.5F}, {0.4F, 0.72F}, {0.8F, 0.25F}};
    paint_mark(canvas, square, dom::is_indeterminate(input) ? dash : tick, display::kWhite);
  } else {
    paint_face(canvas, rounded(square, kCornerRadius), display::kWhite, edge);
  }
}

// For a slider, a <progress> or a <meter>.
void paint_gauge(const Canvas& canvas, const dom::Element& element, const Rect& rect, Color accent) {
  const Rect track = rect.inset({rect.height / 4, 0, rect.height / 4, 0});
  const auto share = static_cast<float>(dom::range_fraction(element));
  paint_face(canvas, rounded(track, track.height), kFaceColor, kDisabledColor);
  canvas.fill(rounded({track.x, track.y, track.width * share, track.height}, track.height), accent);
  if (!element.is_html("input"_name)) return;
  canvas.fill(
      rounded({rect.x + (rect.width - rect.height) * share, rect.y, rect.height, rect.height}, rect.height),
      accent);
}

Color accent_of(const style::ComputedStyle& style) {
  return style.used(style.accent_color().value_or(style::Color{kAccentColor}));
}

Size fitted_size(style::ObjectFit fit, Size natural, Size area) {
  if (fit == style::ObjectFit::fill) return area;
  const auto [smaller, larger] = std::minmax({area.width / natural.width, area.height / natural.height});
  const float scale = fit == style::ObjectFit::cover     ? larger
                      : fit == style::ObjectFit::contain ? smaller
                      : fit == style::ObjectFit::none    ? 1
                                                         : std::min(smaller, 1.0F);
  return {natural.width * scale, natural.height * scale};
}

}  // namespace

// A page that gives a field or a button a border or a background of its own draws all of it.
bool has_native_look(const layout::Box& box) {
  const style::ComputedStyle& style = *box.style;
  if (style.appearance == style::Appearance::none || box.is_anonymous() || box.is_generated) return false;
  if (box.kind == layout::Box::Kind::replaced)
    return box.is_widget || box.is_html("progress"_name) || box.is_html("meter"_name);
  const Color face = style.background_color.rgba;
  const bool has_usual_border =
      style.border_top_style == style::BorderStyle::inset ||
      style.border_top_style == style::BorderStyle::outset ||
      (style.border_top_width().px == 1 && style.border_top_color().rgba == kEdgeColor);
  return box.is_widget && has_usual_border && style.border_top_left_radius() == style::LengthPair() &&
         style.background_image().cyclic(0).kind == style::Image::Kind::none &&
         face == (box.is_html("textarea"_name) || style.border_top_style == style::BorderStyle::inset
                      ? display::kWhite
                      : kFaceColor);
}

void paint_native_look(const Canvas& canvas, const layout::Box& control) {
  const dom::Element& element = *control.element();
  const Rect rect = control.border_box().moved(canvas.origin);
  const bool is_disabled = dom::is_disabled(element);
  const Color accent = is_disabled ? kDisabledColor : accent_of(*control.style);
  const Color edge = is_disabled ? kDisabledColor : kEdgeColor;
  const InputType type = dom::input_type_of(element);
  if (type == InputType::checkbox || type == InputType::radio)
    return paint_toggle(canvas, element, rect, accent, edge);
  if (control.kind == layout::Box::Kind::replaced) return paint_gauge(canvas, element, rect, accent);
  paint_face(canvas, rounded(rect, kCornerRadius), control.style->background_color.rgba, edge);
}

// The track and the thumb have the sizes, corners and background colours of their pseudo-elements.
void paint_styled_slider(const Canvas& canvas, const layout::Box& control) {
  const dom::Element& element = *control.element();
  if (dom::input_type_of(element) != InputType::range) return;
  const style::ElementData& data = *style::ElementData::find(element);
  const Rect area = control.content_box().moved(canvas.origin);
  const auto centred = [&](float x, Size size) {
    return Rect::at({x, area.center().y - size.height / 2}, size);
  };
  if (const style::StyleRef& track = data.style(style::Pseudo::slider_track)) {
    const Rect rect =
        centred(area.x, {area.width, track->height.try_resolve(area.height).value_or(area.height)});
    canvas.fill(rounded_border_box(*track, rect), track->used(track->background_color));
  }
  constexpr float kUsualThumb = 16;
  const style::StyleRef& thumb = data.style(style::Pseudo::slider_thumb);
  const Size size = thumb ? Size{thumb->width.try_resolve(area.width).value_or(kUsualThumb),
                                 thumb->height.try_resolve(area.height).value_or(kUsualThumb)}
                          : Size{kUsualThumb, kUsualThumb};
  const Rect rect =
      centred(area.x + (area.width - size.width) * static_cast<float>(dom::range_fraction(element)), size);
  if (!thumb) return canvas.fill(rounded(rect, size.width), accent_of(*control.style));
  canvas.fill(rounded_border_box(*thumb, rect), thumb->used(thumb->background_color));
}

void paint_selection(const Canvas& canvas, const layout::Box& field) {
  const dom::Element& element = *field.element();
  if (element.is_html("select"_name) && field.style->appearance != style::Appearance::none) {
    constexpr float kSide = 12;
    const Rect area{field.padding_box().right() - layout::kSelectArrowWidth + 2,
                    (field.rect().height - kSide) / 2, kSide, kSide};
    paint_mark(canvas, area.moved(canvas.origin), {{0.2F, 0.35F}, {0.5F, 0.65F}, {0.8F, 0.35F}},
               field.style->color.rgba);
  }
  if (!element.has_state(dom::ElementState::focus) || !dom::is_text_field(element)) return;
  const dom::ShownText shown = dom::shown_text(element);
  const Rect start =
      layout::caret_rect(field, shown.is_placeholder ? 0 : shown.selection_start).moved(canvas.origin);
  if (shown.is_placeholder || shown.selection_start == shown.selection_end)
    return canvas.fill({start}, caret_color(*field.style));

  const Rect end = layout::caret_rect(field, shown.selection_end).moved(canvas.origin);
  const Rect content = field.content_box().moved(canvas.origin);
  canvas.fill({Rect::between(start.x, start.y, start.y == end.y ? end.x : content.right(), start.bottom())},
              kSelectionColor);
  if (start.y == end.y) return;
  canvas.fill({Rect::between(content.x, start.bottom(), content.right(), end.y)}, kSelectionColor);
  canvas.fill({Rect::between(content.x, end.y, end.x, end.bottom())}, kSelectionColor);
}

// They fill the gaps that the frames leave.
void paint_frameset_borders(const Canvas& canvas, const layout::Box& frameset) {
  const Rect whole = frameset.border_box();
  const auto paint_gap = [&](const Rect& gap) {
    if (!gap.is_empty()) paint_face(canvas, {gap.moved(canvas.origin)}, kFaceColor, kDisabledColor);
  };
  for (const layout::Box* frame : frameset.children()) {
    if (frame->next_sibling() == nullptr) break;
    const Rect& before = frame->rect();
    const Rect& after = frame->next_sibling()->rect();
    paint_gap(after.y == before.y ? Rect::between(before.right(), before.y, after.x, before.bottom())
                                  : Rect::between(0, before.bottom(), whole.right(), after.y));
  }
}

void paint_image(const Canvas& canvas, const layout::Box& box) {
  const layout::ImageState image =
      box.is_anonymous() ? layout::ImageState{canvas.resources.image_at(layout::content_image_url(box))}
                         : canvas.resources.image_of(*box.element());
  const RoundedRect content =
      rounded_border_box(*box.style, box.border_box().moved(canvas.origin)).inset(box.frame());
  if (image.is_broken) paint_face(canvas, content, {}, kDisabledColor);
  if (!image.loaded) return;
  const Rect& area = content.rect;
  const Size size = fitted_size(box.style->object_fit, image.natural_size, area.size());
  const style::LengthPair& position = box.style->object_position();
  const Point corner{position.x.resolve(area.width - size.width),
                     position.y.resolve(area.height - size.height)};
  display::Picture picture = picture_of(image.loaded, Rect::at(area.origin() + corner, size), content);
  picture.is_pixelated = box.style->image_rendering() >= style::ImageRendering::pixelated;
  canvas.add(area, std::move(picture));
}

}  // namespace bulkhead::paint
