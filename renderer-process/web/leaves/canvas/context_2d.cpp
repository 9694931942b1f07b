// The context itself, and its methods that draw shapes and images.

#include "renderer-process/web/leaves/canvas/context_2d.h"

#include <fmt/core.h>

#include "renderer-process/js/binder.h"
#include "renderer-process/style/style_engine.h"
#include "renderer-process/style/values/serialization.h"
#include "renderer-process/web/leaves/canvas/bindings.h"
#include "renderer-process/web/leaves/canvas/image_source.h"
#include "renderer-process/web/page/rendering/view.h"

namespace bulkhead::path {

constexpr auto idl_names(FillRule /*tag*/) {
  return js::names("nonzero", "evenodd");
}

}  // namespace bulkhead::path

namespace bulkhead::web {
namespace {

using canvas::Area;
using canvas::Painter;
using canvas::PlacedPath;
using Rule = std::optional<path::FillRule>;

// The context's own path is already in the canvas's pixels, and a Path2D is not.
PlacedPath placed(const Context2d& context, const Path2d* given = nullptr) {
  return given != nullptr ? PlacedPath{given->outline, context.transform()} : PlacedPath{context.outline, {}};
}

path::Path on_device(const PlacedPath& path) {
  path::Path mapped = path.outline;
  mapped.transform(path.to_device);
  return mapped;
}

void fill_path(Context2d& context, const PlacedPath& path, Rule rule) {
  if (path.outline.empty()) return;
  context.draw([&](Painter& painter) { painter.fill(path, rule.value_or(path::FillRule::nonzero)); });
}

void stroke_path(Context2d& context, const PlacedPath& path) {
  if (!path.outline.empty()) context.draw([&](Painter& painter) { painter.stroke(path); });
}

void clip_to_path(Context2d& context, const PlacedPath& path, Rule rule) {
  if (!context.state.clip.add(on_device(path), rule.value_or(path::FillRule::nonzero)))
    throw js::range_error(fmt::format("a canvas may be clipped by {} paths at once", canvas::kMostClipPaths));
}

bool is_in_path(Context2d& context, const PlacedPath& path, double x, double y, Rule rule) {
  const Affine matrix = context.transform();
  return are_finite({x, y}) && matrix.a * matrix.d != matrix.b * matrix.c &&
         path::fill_contains(on_device(path), rule.value_or(path::FillRule::nonzero),
                             {static_cast<float>(x), static_cast<float>(y)});
}

bool is_in_stroke(Context2d& context, const PlacedPath& path, double x, double y) {
  return are_finite({x, y}) && canvas::stroke_contains(path, context.state, x, y);
}

void fill_rect(Context2d& context, double x, double y, double width, double height) {
  if (are_finite({x, y, width, height}) && width != 0 && height != 0)
    fill_path(context, {Area{x, y, width, height}.outline(), context.transform()}, {});
}

void stroke_rect(Context2d& context, double x, double y, double width, double height) {
  if (are_finite({x, y, width, height}) && (width != 0 || height != 0))
    stroke_path(context, {Area{x, y, width, height}.outline(), context.transform()});
}

void clear_rect(Context2d& context, double x, double y, double width, double height) {
  if (are_finite({x, y, width, height}))
    context.draw([&](Painter& painter) { painter.clear({x, y, width, height}); });
}

// What is left out is the image's own rectangle or size.
void draw_image(Context2d& context, const js::Value& value, const std::optional<Area>& from, double x,
                double y, std::optional<double> width = {}, std::optional<double> height = {}) {
  SourceImage::check_type(value);
  const Area part = from.value_or(Area());
  if (!are_finite({part.x, part.y, part.width, part.height, x, y, width.value_or(0), height.value_or(0)}))
    return;
  const std::optional<SourceImage> source = SourceImage::of(value, &context.host());
  if (!source) return;
  if (!source->is_origin_clean) context.host().set_origin_clean(false);
  const Size size = source->size;
  context.draw([&](Painter& painter) {
    painter.draw_image(*source->image, size, from.value_or(Area{0, 0, size.width, size.height}),
                       {x, y, width.value_or(size.width), height.value_or(size.height)});
  });
}

// https://html.spec.whatwg.org/multipage/canvas.html#dom-context-2d-drawfocusifneeded
void draw_focus_ring(Context2d& context, const PlacedPath& path, const dom::Element& element) {
  constexpr display::Color kRingColor{16, 16, 16, 1};
  const dom::Element* host = context.host().element();
  if (!element.has_state(dom::ElementState::focus) || host == nullptr || !host->contains(&element)) return;
  const canvas::DrawingState ring{.clip = context.state.clip, .stroke = kRingColor, .line = {.width = 2}};
  Painter(context.host().surface(), ring).stroke(path);
  context.host().did_draw();
}

void bind_path_drawing() {
  js::Binder<Context2d>(0)
      .method("beginPath", [](Context2d& self) { self.outline = {}; })
      .method(
          "fill", [](Context2d& self, Rule rule) { fill_path(self, placed(self), rule); },
          [](Context2d& self, Path2d& path, Rule rule) { fill_path(self, placed(self, &path), rule); })
      .method(
          "stroke", [](Context2d& self) { stroke_path(self, placed(self)); },
          [](Context2d& self, Path2d& path) { stroke_path(self, placed(self, &path)); })
      .method(
          "clip", [](Context2d& self, Rule rule) { clip_to_path(self, placed(self), rule); },
          [](Context2d& self, Path2d& path, Rule rule) { clip_to_path(self, placed(self, &path), rule); })
      .method(
          "isPointInPath",
          [](Context2d& self, double x, double y, Rule rule) {
            return is_in_path(self, placed(self), x, y, rule);
          },
          [](Context2d& self, Path2d& path, double x, double y, Rule rule) {
            return is_in_path(self, placed(self, &path), x, y, rule);
          })
      .method(
          "isPointInStroke",
          [](Context2d& self, double x, double y) { return is_in_stroke(self, placed(self), x, y); },
          [](Context2d& self, Path2d& path, double x, double y) {
            return is_in_stroke(self, placed(self, &path), x, y);
          });
  js::Binder<Context2d>(Context2d::of_element, kWindow)
      .method(
          "drawFocusIfNeeded",
          [](Context2d& self, dom::Element& element) { draw_focus_ring(self, placed(self), element); },
          [](Context2d& self, Path2d& path, dom::Element& element) {
            draw_focus_ring(self, placed(self, &path), element);
          });
}

}  // namespace

void Context2d::trace(js::Tracer& tracer) const {
  tracer(&host_.cell());
  tracer(state.fill_object);
  tracer(state.stroke_object);
  for (const ContextState& each : saved_) {
    tracer(each.fill_object);
    tracer(each.stroke_object);
  }
}

void Context2d::save() {
  if (saved_.size() == kMostSavedStates) saved_.pop_front();
  saved_.push_back(state);
}

void Context2d::restore() {
  if (saved_.empty()) return;
  state = std::move(saved_.back());
  saved_.pop_back();
}

void Context2d::reset_state() {
  state = {};
  saved_.clear();
  outline = {};
}

style::StyleRef Context2d::element_style() const {
  dom::Element* element = host_.element();
  View* view = element != nullptr && element->is_connected() ? View::of(*element) : nullptr;
  return view != nullptr ? view->styles().style_for_script(*element, style::Pseudo::none) : nullptr;
}

std::optional<display::Color> Context2d::parse_color(std::string_view css) const {
  const std::optional<style::Color> color = style::color(style::tokenize(css), {});
  if (!color) return std::nullopt;
  return color->is_current ? current_color() : color->rgba;
}

display::Color Context2d::current_color() const {
  const style::StyleRef own = element_style();
  return own ? own->color.rgba : display::kBlack;
}

std::string serialize_canvas_color(const display::Color& color) {
  if (color.alpha < 1) return style::to_css(style::Color{color});
  return fmt::format("#{:02x}{:02x}{:02x}", color.red, color.green, color.blue);
}

void bind_context_2d() {
  bind_path_drawing();
  js::Binder<Context2d>(Context2d::of_offscreen, kWeb);
  js::Binder<Context2d>(0)
      .kind(js::Interface::Kind::mixin)
      .getter("canvas", [](Context2d& self) { return &self.host().cell(); })
      .method("getContextAttributes", &Context2d::settings)
      .method("isContextLost", [](Context2d& self) { return self.host().surface().failure().has_value(); })
      .method("save", &Context2d::save)
      .method("restore", &Context2d::restore)
      .method("reset",
              [](Context2d& self) {
                self.reset_state();
                self.host().surface().clear();
                self.host().did_draw();
              })
      .method("fillRect", fill_rect)
      .method("strokeRect", stroke_rect)
      .method("clearRect", clear_rect)
      .method(
          "drawImage",
          [](Context2d& self, const js::Any& image, double x, double y) {
            draw_image(self, image, {}, x, y);
          },
          [](Context2d& self, const js::Any& image, double x, double y, double width, double height) {
            draw_image(self, image, {}, x, y, width, height);
          },
          [](Context2d& self, const js::Any& image, double from_x, double from_y, double from_width,
             double from_height, double x, double y, double width, double height) {
            draw_image(self, image, Area{from_x, from_y, from_width, from_height}, x, y, width, height);
          });
}

}  // namespace bulkhead::web
