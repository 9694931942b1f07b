#include "renderer-process/paint/effects.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "common/url/percent_encoding.h"
#include "renderer-process/dom/shadow_root.h"
#include "renderer-process/paint/ink_bounds.h"
#include "renderer-process/paint/painted_graphics.h"
#include "renderer-process/path/path_data.h"

namespace bulkhead::paint {
namespace {

using display::ColorMatrix;
using style::FilterKind;
using style::ShapeKind;

ColorMatrix color_matrix_of(FilterKind kind, float amount) {
  switch (kind) {
    case FilterKind::hue_rotate:
      return ColorMatrix::hue_rotation(amount);
    case FilterKind::grayscale:
      return ColorMatrix::saturation(1 - amount);
    case FilterKind::invert:
      return ColorMatrix::linear(1 - 2 * amount, amount);
    case FilterKind::sepia:
      return ColorMatrix::sepia(amount);
    case FilterKind::opacity:
      return ColorMatrix::opacity(amount);
    case FilterKind::brightness:
      return ColorMatrix::linear(amount, 0);
    case FilterKind::contrast:
      return ColorMatrix::linear(amount, (1 - amount) / 2);
    default:
      return ColorMatrix::saturation(amount);
  }
}

// A reference to an element of the wrong kind is ignored.
void add_referenced(const EffectTarget& target, std::string_view url, const dom::Name& tag,
                    display::Effects& effects) {
  dom::Element* definition = referenced_element(target.element, url);
  if (definition != nullptr && definition->is_svg(tag)) target.add_defined(*definition, effects);
}

Rect reference_box(const EffectTarget& target, style::GeometryBox box) {
  if (box == style::GeometryBox::padding_box) return target.rect.inset(target.border);
  const bool is_content = box == style::GeometryBox::content_box || box == style::GeometryBox::fill_box;
  return is_content ? target.rect.inset(target.border + target.padding) : target.rect;
}

void add_inset(path::Path& outline, std::span<const style::Length> lengths, const Rect& box) {
  const Rect rect = box.inset({lengths[0].resolve(box.height), lengths[1].resolve(box.width),
                               lengths[2].resolve(box.height), lengths[3].resolve(box.width)});
  std::array<Size, 4> radii;
  for (std::size_t corner = 0; corner < radii.size(); ++corner) {
    radii[corner] = {lengths[4 + corner].resolve(box.width), lengths[4 + corner].resolve(box.height)};
  }
  outline.add_rounded_rect(rect, with_fitting_corners({rect, radii}).radii);
}

void add_round_shape(path::Path& outline, const style::ClipShape& shape, const Rect& box) {
  const Point center{shape.lengths[0].resolve(box.width), shape.lengths[1].resolve(box.height)};
  const auto radius = [](const style::Length& length, float base, std::initializer_list<float> to_sides) {
    if (length.is_length()) return length.resolve(base);
    return length.kind == style::LengthKind::contain ? std::min(to_sides) : std::max(to_sides);
  };
  const Edges to{std::abs(center.y), std::abs(box.width - center.x), std::abs(box.height - center.y),
                 std::abs(center.x)};
  Size radii;
  if (shape.kind == ShapeKind::circle) {
    radii.width = radii.height =
        radius(shape.lengths[2], std::hypot(box.width, box.height) / std::numbers::sqrt2_v<float>,
               {to.top, to.right, to.bottom, to.left});
  } else {
    radii = {radius(shape.lengths[2], box.width, {to.left, to.right}),
             radius(shape.lengths[3], box.height, {to.top, to.bottom})};
  }
  outline.add_ellipse(box.origin() + center, radii);
}

path::Path outline_of(const style::ClipShape& shape, const EffectTarget& target) {
  const Rect box = reference_box(target, shape.box);
  path::Path outline;
  if (shape.kind == ShapeKind::box)
    outline.add_rounded_rect(box, rounded_border_box(target.style, box).radii);
  if (shape.kind == ShapeKind::inset) add_inset(outline, shape.lengths, box);
  if (shape.kind == ShapeKind::circle || shape.kind == ShapeKind::ellipse)
    add_round_shape(outline, shape, box);
  if (shape.kind == ShapeKind::path)
    outline.add_path(path::parse_path_data(shape.text).path, Affine::translation(box.origin()));
  for (std::size_t at = 0; shape.kind == ShapeKind::polygon && at < shape.lengths.size(); at += 2) {
    outline.line_to(box.origin() +
                    Point{shape.lengths[at].resolve(box.width), shape.lengths[at + 1].resolve(box.height)});
  }
  return outline;
}

display::Operator operator_of(style::MaskComposite composite) {
  using display::Operator;
  constexpr std::array kOperators{Operator::over, Operator::out, Operator::in, Operator::xor_};
  return kOperators[static_cast<std::size_t>(composite) % kOperators.size()];
}

// https://drafts.fxtf.org/css-masking/#the-mask-image. An image that has not loaded hides everything.
void add_image_mask(const EffectTarget& target, display::Effects& effects) {
  const style::ComputedStyle& style = target.style;
  const display::RoundedRect outer = rounded_border_box(style, target.rect);
  const auto edge = [&](style::BoxEdge which) {
    if (which == style::BoxEdge::border_box || which == style::BoxEdge::text) return outer;
    return outer.inset(which == style::BoxEdge::padding_box ? target.border : target.border + target.padding);
  };
  const Rect area = outer.rect.outset(1);
  SpaceBuilder spaces(area, area, 0);
  display::DisplayList mask;
  const std::span<const style::Image> images = style.mask_image().items();
  for (std::size_t layer = images.size(); layer-- > 0;) {
    display::Effects joined{.bounds = area};
    if (style.mask_mode().cyclic(layer) == style::MaskMode::luminance)
      joined.filter = display::Filter::luminance_mask();
    if (layer + 1 < images.size()) joined.op = operator_of(style.mask_composite().cyclic(layer));
    const Canvas canvas{
        mask.items, spaces.add_effects(display::kViewportSpace, joined), area, {}, target.resources};
    paint_image_layer(canvas, style,
                      {images[layer], style.mask_size().cyclic(layer), style.mask_position().cyclic(layer),
                       style.mask_repeat().cyclic(layer), edge(style.mask_origin().cyclic(layer)).rect,
                       edge(style.mask_clip().cyclic(layer))});
  }
  mask.spaces = spaces.take_spaces();
  effects.mask = display::share(std::move(mask));
  effects.bounds = effects.bounds.intersection(area);
}

}  // namespace

display::Effects clip_to_text(const layout::Box& box, const Canvas& canvas, const Rect& area) {
  SpaceBuilder spaces(area, area, 0);
  display::DisplayList mask;
  paint_glyphs_within({mask.items, display::kViewportSpace, area.intersection(canvas.interest), canvas.origin,
                       canvas.resources},
                      box);
  mask.spaces = spaces.take_spaces();
  return {.bounds = area, .mask = display::share(std::move(mask))};
}

void add_filter_function(display::Filter& filter, const style::FilterFunction& function,
                         display::Color current_color) {
  const style::Shadow& shadow = function.shadow;
  if (function.kind == FilterKind::drop_shadow) {
    filter.add_drop_shadow(filter.result(), shadow.offset, {shadow.blur, shadow.blur},
                           shadow.color.is_current ? current_color : shadow.color.rgba);
  } else if (function.kind == FilterKind::blur) {
    if (function.amount > 0) filter.add(filter.result(), display::Blur{{function.amount, function.amount}});
  } else if (const ColorMatrix matrix = color_matrix_of(function.kind, function.amount);
             matrix != ColorMatrix()) {
    filter.add(filter.result(), matrix);
  }
}

dom::Element* referenced_element(const dom::Element& from, std::string_view url) {
  const std::size_t hash = url.find('#');
  if (hash == std::string_view::npos) return nullptr;
  return dom::element_by_id(from, percent_decode(url.substr(hash + 1)));
}

display::Effects effects_of(const EffectTarget& target) {
  const style::ComputedStyle& style = target.style;
  display::Effects effects{.bounds = target.ink};
  for (const style::FilterFunction& function : style.filter().items()) {
    if (function.kind == FilterKind::url) {
      add_referenced(target, function.reference.url, "filter"_name, effects);
      continue;
    }
    const float reach_before = effects.filter.reach();
    add_filter_function(effects.filter, function, style.color.rgba);
    effects.bounds = effects.bounds.outset(effects.filter.reach() - reach_before);
    if (effects.filter.steps.size() > display::kMostFilterSteps) break;
  }

  if (const style::Image& mask = style.mask_image().cyclic(0); mask.url.starts_with('#')) {
    add_referenced(target, mask.url, "mask"_name, effects);
  } else if (style.has_mask()) {
    add_image_mask(target, effects);
  }

  if (style.clip_path().empty()) return effects;
  if (const style::ClipShape& shape = style.clip_path().items()[0]; shape.kind == ShapeKind::url) {
    add_referenced(target, shape.text, "clipPath"_name, effects);
  } else {
    effects.clip = display::share(outline_of(shape, target));
    effects.clip_rule = shape.rule;
  }
  // A clip leaves the bounds alone if there is a filter, which reads what the clip then hides.
  if (effects.clip && effects.filter.steps.empty())
    effects.bounds = effects.bounds.intersection(path::bounds_of(*effects.clip));
  return effects;
}

display::Effects effects_of(const layout::Box& box, Point origin, layout::Resources& resources) {
  const Rect rect = box.bounds().moved(origin);
  const layout::InkBounds ink = ink_bounds(box);
  const auto add_defined = [&](dom::Element& definition, display::Effects& effects) {
    for (dom::Element* above = &definition; above != nullptr; above = above->parent_element()) {
      if (PaintedGraphics* root = PaintedGraphics::of(*above))
        return root->add_effect(definition, rect, effects);
    }
  };
  return effects_of({*box.element(), *box.style, resources, rect, box.border(), box.padding(),
                     ink.roams ? kEverywhere : ink.rect.moved(origin), add_defined});
}

float filter_reach(const layout::Box& box) {
  display::Filter filter;
  float reach = 0;
  for (const style::FilterFunction& function : box.style->filter().items()) {
    // A <filter>'s region is seldom further out than this.
    if (function.kind == FilterKind::url) reach = std::max(box.rect().width, box.rect().height);
    if (function.kind == FilterKind::blur || function.kind == FilterKind::drop_shadow)
      add_filter_function(filter, function, box.style->color.rgba);
  }
  return reach + filter.reach();
}

}  // namespace bulkhead::paint
