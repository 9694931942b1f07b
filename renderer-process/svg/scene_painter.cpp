#include "renderer-process/svg/scene_painter.h"

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "renderer-process/paint/canvas.h"
#include "renderer-process/paint/effects.h"
#include "renderer-process/svg/defined_effects.h"
#include "renderer-process/svg/paint_servers.h"

namespace bulkhead::svg {
namespace {

using display::SpaceIndex;
using style::PaintPhase;

std::array<PaintPhase, 3> phases_of(const style::ComputedStyle& style) {
  std::array phases{PaintPhase::fill, PaintPhase::stroke, PaintPhase::markers};
  auto* rest = phases.begin();
  for (const PaintPhase phase : style.paint_order().items()) {
    auto* found = std::ranges::find(phases, phase);
    std::rotate(rest++, found, found + 1);
  }
  return phases;
}

// A shape that is drawn in one go can be faded without a group.
bool is_drawn_once(const Node& node) {
  return node.kind == Node::Kind::shape && node.children.empty() && !node.style->has_effects() &&
         (node.style->fill() == style::Paint() || node.style->stroke() == style::Paint());
}

display::Effects clipping_to(const Rect& rect) {
  path::Path outline;
  outline.add_rect(rect);
  return {.bounds = rect, .clip = display::share(std::move(outline))};
}

class ScenePainter {
 public:
  ScenePainter(SceneBuilder& builder, paint::SpaceBuilder& spaces, std::vector<display::Item>& items,
               Look look)
      : builder_(builder), spaces_(spaces), items_(items), look_(look) {}

  void paint(const Node& node, SpaceIndex space) {
    if (!node.ink_for_parent().intersects(spaces_.interest(space))) return;
    space = spaces_.add_exact_transform(space, node.to_parent);
    if (node.kind != Node::Kind::viewport) {
      if (look_ == Look::painted && !is_drawn_once(node))
        space = spaces_.add_opacity(space, node.style->opacity);
      if (node.style->has_effects()) space = spaces_.add_effects(space, effects_of(node, builder_));
    }
    if (node.clip && node.clip->intersection(node.ink) != node.ink)
      space = spaces_.add_effects(space, clipping_to(*node.clip));
    if (node.kind == Node::Kind::shape) return paint_shape(node, space);
    if (node.kind == Node::Kind::image) return paint_image(node, space);
    for (const TextRun& run : node.runs) {
      paint_run(node, run, space);
    }
    paint_children(node, space);
  }

 private:
  paint::Canvas canvas_for(SpaceIndex space) const {
    return {items_, space, spaces_.interest(space), {}, builder_.environment()};
  }

  void paint_children(const Node& node, SpaceIndex space) {
    const Node* outer = context_;
    if (node.kind == Node::Kind::use || node.kind == Node::Kind::shape) context_ = &node;
    for (const Node& child : node.children) {
      paint(child, space);
    }
    context_ = outer;
  }

  // `style` is the node's own, or that of a span in it.
  std::optional<display::Paint> resolve(const Node& node, const style::ComputedStyle& style,
                                        const style::Paint& paint) {
    dom::Element* server = paint::referenced_element(*node.element, paint.server.url);
    if (server != nullptr && is_paint_server(*server)) return paint_from(*server, node, builder_);
    if (paint.kind == style::PaintKind::color) return display::Paint{style.used(paint.color)};
    if (paint.kind == style::PaintKind::none || context_ == nullptr || &style == context_->style.get())
      return std::nullopt;
    const style::ComputedStyle& outer = *context_->style;
    return resolve(node, outer, paint.kind == style::PaintKind::context_fill ? outer.fill() : outer.stroke());
  }

  // All of a shape but its geometry. Nothing if that phase draws nothing.
  std::optional<display::Shape> shape_for(PaintPhase phase, const Node& node,
                                          const style::ComputedStyle& style) {
    const bool is_stroke = phase == PaintPhase::stroke;
    if (phase == PaintPhase::markers || (is_stroke && look_ == Look::silhouette)) return std::nullopt;
    if (look_ == Look::silhouette)
      return display::Shape{.paint = {display::kBlack}, .fill_rule = style.clip_rule()};
    std::optional<display::Paint> paint = resolve(node, style, is_stroke ? style.stroke() : style.fill());
    if (!paint) return std::nullopt;
    paint->color = faded(paint->color, (is_stroke ? style.stroke_opacity() : style.fill_opacity()) *
                                           (is_drawn_once(node) ? style.opacity : 1));
    if (!paint->color.is_visible()) return std::nullopt;
    display::Shape shape{
        .paint = std::move(*paint),
        .fill_rule = style.fill_rule(),
        .has_crisp_edges = node.outline && (style.shape_rendering() == style::ShapeRendering::crispedges ||
                                            style.shape_rendering() == style::ShapeRendering::optimizespeed),
        .has_unscaled_stroke = style.vector_effect() == style::VectorEffect::non_scaling_stroke};
    if (!is_stroke) return shape;
    path::Stroke stroke = stroke_of({style, node.viewport});
    if (stroke.width <= 0) return std::nullopt;
    if (builder_.spend_on_list(style.stroke_dasharray().items().size()))
      add_dashes(stroke, *node.element, node.outline.get(), {style, node.viewport});
    shape.stroke = display::share(std::move(stroke));
    return shape;
  }

  void paint_shape(const Node& node, SpaceIndex space) {
    if (!node.outline || !node.is_visible()) return;
    for (const PaintPhase phase : phases_of(*node.style)) {
      if (phase == PaintPhase::markers && look_ == Look::painted) paint_children(node, space);
      std::optional<display::Shape> shape = shape_for(phase, node, *node.style);
      if (!shape) continue;
      shape->path = node.outline;
      canvas_for(space).add(phase == PaintPhase::fill ? *node.box : node.ink, std::move(*shape));
    }
  }

  void paint_run(const Node& text, const TextRun& run, SpaceIndex space) {
    const style::ComputedStyle& style = *run.style;
    if (style.visibility != style::Visibility::visible) return;
    if (run.element != text.element && look_ == Look::painted)
      space = spaces_.add_opacity(space, style.opacity);
    // A run that is only moved stays in the text's coordinates, in which a gradient is given.
    const Affine to_text = run.to_text.is_translation() ? Affine() : run.to_text;
    const std::optional<Affine> from_text = to_text.inverse();
    if (!from_text) return;
    const Point start = run.to_text.is_translation() ? run.to_text.map(Point()) : Point();
    const paint::Canvas canvas = canvas_for(spaces_.add_exact_transform(space, to_text));
    const Rect bounds = from_text->map(text.ink);

    const std::vector<display::GlyphRun> glyphs = run.glyphs(start);
    for (const display::GlyphRun& part : glyphs) {
      if (look_ == Look::painted) paint::paint_text_shadows(canvas, part, bounds, style);
    }
    for (const PaintPhase phase : phases_of(style)) {
      const std::optional<display::Shape> shape = shape_for(phase, text, style);
      if (!shape) continue;
      for (const display::GlyphRun& part : glyphs) {
        canvas.add(bounds, drawing_of(part, *shape, to_text != Affine()));
      }
      for (const style::ComputedStyle* decorator :
           {text.style.get(), run.element == text.element ? nullptr : &style}) {
        if (decorator != nullptr && !run.element->is_svg("a"_name))
          paint_decorations(canvas, run, start, *decorator, *shape);
      }
    }
  }

  // Cairo puts a glyph on a whole pixel, which would make characters that are turned one by one wobble.
  static display::Drawing drawing_of(display::GlyphRun glyphs, display::Shape shape, bool is_turned) {
    glyphs.color = shape.paint.color;
    if (!shape.stroke && !shape.paint.server && !is_turned) return glyphs;
    shape.glyphs = display::share(std::move(glyphs));
    shape.fill_rule = path::FillRule::nonzero;
    return shape;
  }

  static void paint_decorations(const paint::Canvas& canvas, const TextRun& run, Point start,
                                const style::ComputedStyle& decorator, display::Shape shape) {
    for (const style::DecorationLine line : decorator.text_decoration_line().items()) {
      const float thickness = decorator.font_size.px / 20;
      const float ascent = run.metrics().ascent;
      const float drop =
          std::array{1.5F * thickness, thickness - ascent, -ascent * 3 / 8}[static_cast<std::size_t>(line)];
      const Rect rect{start.x, start.y + drop, run.advance, thickness};
      shape.path = clipping_to(rect).clip;
      canvas.add(rect.outset(shape.stroke ? shape.stroke->reach() : 0), shape);
    }
  }

  // The picture is placed by a transform, as its own rectangle would be snapped to whole units.
  void paint_image(const Node& node, SpaceIndex space) {
    const layout::ImageState image = builder_.environment().image_of(*node.element);
    if (!image.loaded || !node.is_visible() || look_ == Look::silhouette) return;
    const Rect natural = Rect::at({}, image.natural_size);
    const AspectRatio ratio =
        AspectRatio::parse(node.element->attribute_or_empty("preserveAspectRatio"_name));
    if (ratio.slices) space = spaces_.add_effects(space, clipping_to(*node.box));
    canvas_for(spaces_.add_exact_transform(space, ratio.fit(natural, *node.box)))
        .add(natural, paint::picture_of(image.loaded, natural, {natural}));
  }

  SceneBuilder& builder_;
  paint::SpaceBuilder& spaces_;
  std::vector<display::Item>& items_;
  const Look look_;
  const Node* context_ = nullptr;  // What `context-fill` and `context-stroke` refer to.
};

}  // namespace

void paint_scene(const Node& node, SceneBuilder& builder, paint::SpaceBuilder& spaces, SpaceIndex space,
                 std::vector<display::Item>& items) {
  ScenePainter(builder, spaces, items, Look::painted).paint(node, space);
}

display::Shared<display::DisplayList> record(const Node& node, SceneBuilder& builder,
                                             display::Effects effects, Look look) {
  paint::SpaceBuilder spaces(paint::kEverywhere, paint::kEverywhere, 0);
  display::DisplayList list;
  ScenePainter(builder, spaces, list.items, look)
      .paint(node, spaces.add_effects(display::kViewportSpace, std::move(effects)));
  list.spaces = spaces.take_spaces();
  return display::share(std::move(list));
}

}  // namespace bulkhead::svg
