// https://drafts.fxtf.org/css-masking/#svg-clipping-paths, and #svg-masks

#include "renderer-process/svg/defined_effects.h"

#include <utility>

#include "renderer-process/paint/effects.h"
#include "renderer-process/svg/scene_painter.h"

namespace bulkhead::svg {
namespace {

constexpr std::string_view kBoxUnits = "objectBoundingBox";

// The one shape that a clip comes down to, if there is one. `to_target` gathers the transforms on the way.
const Node* only_shape_in(const Node& node, Affine& to_target) {
  to_target = to_target * node.to_parent;
  if (!node.style->clip_path().empty()) return nullptr;
  if (node.kind == Node::Kind::shape) return node.outline && node.is_visible() ? &node : nullptr;
  return node.children.size() == 1 ? only_shape_in(node.children[0], to_target) : nullptr;
}

// A clip that is more than one shape is made into a mask, on top of any mask that is there.
void add_clip(dom::Element& clip_path, const Affected& target, SceneBuilder& builder,
              display::Effects& effects) {
  const Node contents = build_clip(clip_path, target, builder);
  Affine to_target;
  if (const Node* shape = only_shape_in(contents, to_target)) {
    path::Path outline = *shape->outline;
    outline.transform(to_target);
    effects.clip = display::share(std::move(outline));
    effects.clip_rule = shape->style->clip_rule();
    return;
  }
  display::Effects outer{.bounds = contents.ink_for_parent(), .mask = effects.mask};
  for (const style::ClipShape& shape : contents.style->clip_path().items()) {
    dom::Element* further = paint::referenced_element(clip_path, shape.text);
    if (further != nullptr && further->is_svg("clipPath"_name))
      add_defined_effect(*further, target, builder, outer);
  }
  effects.mask = record(contents, builder, std::move(outer), Look::silhouette);
}

void add_mask(dom::Element& mask, const Affected& target, SceneBuilder& builder, display::Effects& effects) {
  const bool fits_box = mask.attribute_or_empty("maskContentUnits"_name) == kBoxUnits;
  const Node contents = builder.build_contents(mask, {target.from_units(fits_box), target.viewport});
  display::Effects outer{.bounds = region_of(mask, "maskUnits"_name, target, *contents.style)};
  path::Path region;
  region.add_rect(outer.bounds);
  outer.clip = display::share(std::move(region));
  if (contents.style->mask_type() != style::MaskMode::alpha) outer.filter = display::Filter::luminance_mask();
  effects.mask = record(contents, builder, std::move(outer));
}

}  // namespace

Rect region_of(const dom::Element& definition, const dom::Name& units_attribute, const Affected& target,
               const style::ComputedStyle& style) {
  constexpr float kUsualMargin = 0.1F;
  const bool fits_box = definition.attribute_or_empty(units_attribute) != "userSpaceOnUse";
  const Lengths lengths{style, fits_box ? Size{1, 1} : target.viewport};
  const auto read = [&](const dom::Name& name, Axis axis, float usual) {
    return lengths.read(definition, name, axis).value_or(lengths.base(axis) * usual);
  };
  const Rect region{read("x"_name, Axis::x, -kUsualMargin), read("y"_name, Axis::y, -kUsualMargin),
                    read("width"_name, Axis::x, 1 + 2 * kUsualMargin),
                    read("height"_name, Axis::y, 1 + 2 * kUsualMargin)};
  return region.is_empty() ? Rect() : target.from_units(fits_box).map(region);
}

Node build_clip(dom::Element& clip_path, const Affected& target, SceneBuilder& builder) {
  const Affine transform =
      transform_of(clip_path, {*builder.style_of(clip_path), target.viewport}, target.box);
  const bool fits_box = clip_path.attribute_or_empty("clipPathUnits"_name) == kBoxUnits;
  Node contents = builder.build_contents(
      clip_path, {fits_box ? transform * target.from_units(true) : target.from_units(false) * transform,
                  target.viewport});
  std::erase_if(contents.children, [](const Node& child) { return child.kind == Node::Kind::group; });
  return contents;
}

void add_defined_effect(dom::Element& definition, const Affected& target, SceneBuilder& builder,
                        display::Effects& effects) {
  const SceneBuilder::Reference reference(builder, definition);
  if (!reference) return;
  (definition.is_svg("clipPath"_name) ? add_clip
   : definition.is_svg("mask"_name)   ? add_mask
                                      : add_filter)(definition, target, builder, effects);
}

display::Effects effects_of(const Node& node, SceneBuilder& builder) {
  const Affected target{node.box.value_or(Rect()), node.viewport};
  return paint::effects_of({*node.element,
                            *node.style,
                            builder.environment(),
                            target.box,
                            {},
                            {},
                            node.ink,
                            [&](dom::Element& definition, display::Effects& effects) {
                              add_defined_effect(definition, target, builder, effects);
                            }});
}

}  // namespace bulkhead::svg
