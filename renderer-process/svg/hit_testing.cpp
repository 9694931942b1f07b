#include "renderer-process/svg/hit_testing.h"

#include <algorithm>

#include "renderer-process/paint/effects.h"
#include "renderer-process/svg/defined_effects.h"

namespace bulkhead::svg {
namespace {

using style::PointerEvents;

struct SensitiveParts {
  bool fill = false;
  bool stroke = false;
};

// https://svgwg.org/svg2-draft/interact.html#PointerEventsProp
SensitiveParts sensitive_parts(const style::ComputedStyle& style) {
  const PointerEvents mode = style.pointer_events;
  const bool must_be_visible = mode == PointerEvents::auto_ ||
                               (mode >= PointerEvents::visible && mode <= PointerEvents::visiblepainted);
  if (mode == PointerEvents::none || (must_be_visible && style.visibility != style::Visibility::visible))
    return {};
  if (mode == PointerEvents::auto_ || mode == PointerEvents::painted || mode == PointerEvents::visiblepainted)
    return {style.fill() != style::Paint(), style.stroke() != style::Paint()};
  return {mode != PointerEvents::stroke && mode != PointerEvents::visiblestroke,
          mode != PointerEvents::fill && mode != PointerEvents::visiblefill};
}

std::optional<Point> mapped_back(const Affine& matrix, Point point) {
  const std::optional<Affine> inverse = matrix.inverse();
  return inverse ? std::optional(inverse->map(point)) : std::nullopt;
}

bool run_contains(const TextRun& run, Point point) {
  const std::optional<Point> local = mapped_back(run.to_text, point);
  return local && run.box().contains(*local);
}

bool shape_is_hit(const Node& shape, Point point) {
  const SensitiveParts parts = sensitive_parts(*shape.style);
  path::Stroke stroke = stroke_of(shape.lengths());
  if (shape.style->vector_effect() == style::VectorEffect::non_scaling_stroke) stroke.width /= shape.scale;
  return shape.box->outset(stroke.reach() + 1).contains(point) &&
         ((parts.fill && path::fill_contains(*shape.outline, shape.style->fill_rule(), point)) ||
          (parts.stroke && path::stroke_contains(*shape.outline, stroke, point)));
}

bool silhouette_contains(const Node& node, Point outer) {
  const std::optional<Point> point = mapped_back(node.to_parent, outer);
  if (!point) return false;
  if (node.outline)
    return node.is_visible() && path::fill_contains(*node.outline, node.style->clip_rule(), *point);
  return std::ranges::any_of(node.runs, [&](const TextRun& run) { return run_contains(run, *point); }) ||
         std::ranges::any_of(node.children,
                             [&](const Node& child) { return silhouette_contains(child, *point); });
}

bool is_clipped_away(const Node& node, Point point, SceneBuilder& builder) {
  if (node.kind == Node::Kind::viewport || node.style->clip_path().empty()) return false;
  const style::ClipShape& shape = node.style->clip_path().items()[0];
  if (shape.kind != style::ShapeKind::url)
    return !path::fill_contains(*effects_of(node, builder).clip, shape.rule, point);
  dom::Element* clip_path = paint::referenced_element(*node.element, shape.text);
  if (clip_path == nullptr || !clip_path->is_svg("clipPath"_name)) return false;
  const SceneBuilder::Reference reference(builder, *clip_path);
  return reference && !silhouette_contains(
                          build_clip(*clip_path, {node.box.value_or(Rect()), node.viewport}, builder), point);
}

void gather_hits(const Node& node, Point outer, SceneBuilder& builder, std::vector<dom::Element*>& hits) {
  const std::optional<Point> point = mapped_back(node.to_parent, outer);
  if (!point || !node.box || (node.clip && !node.clip->contains(*point))) return;
  const std::size_t before = hits.size();
  const PointerEvents mode = node.style->pointer_events;
  if (node.kind != Node::Kind::shape) {
    for (const Node& child : node.children) {
      gather_hits(child, *point, builder, hits);
    }
  }
  for (const TextRun& run : node.runs) {
    const SensitiveParts parts = sensitive_parts(*run.style);
    if ((parts.fill || parts.stroke) && run_contains(run, *point)) hits.push_back(run.element);
  }
  const bool is_rectangle =
      mode == PointerEvents::bounding_box ||
      (node.kind == Node::Kind::image && mode != PointerEvents::none && node.is_visible());
  if (is_rectangle ? node.box->contains(*point) : node.outline && shape_is_hit(node, *point))
    hits.push_back(node.element);

  if (hits.size() == before) return;
  const bool is_hidden = is_clipped_away(node, *point, builder);
  if (is_hidden || node.kind == Node::Kind::use) hits.resize(before);
  if (!is_hidden && node.kind == Node::Kind::use) hits.push_back(node.element);
}

}  // namespace

std::vector<dom::Element*> elements_at(const Node& node, Point point, SceneBuilder& builder) {
  std::vector<dom::Element*> hits;
  gather_hits(node, point, builder, hits);
  hits.erase(std::ranges::unique(hits).begin(), hits.end());
  std::ranges::reverse(hits);
  return hits;
}

}  // namespace bulkhead::svg
