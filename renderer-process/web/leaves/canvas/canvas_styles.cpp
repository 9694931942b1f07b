// `fillStyle` and `strokeStyle`, and the gradients and patterns that they can be:
// https://html.spec.whatwg.org/multipage/canvas.html#fill-and-stroke-styles

#include <fmt/core.h>

#include "renderer-process/js/binder.h"
#include "renderer-process/style/values/parsing.h"
#include "renderer-process/web/leaves/canvas/bindings.h"
#include "renderer-process/web/leaves/canvas/context_2d.h"
#include "renderer-process/web/leaves/canvas/image_source.h"
#include "renderer-process/web/leaves/geometry/dom_matrix.h"

namespace bulkhead::web {
namespace {

using canvas::Gradient;
using js::Finite;

struct CanvasGradient final : js::Cell {
  BULKHEAD_INTERFACE("CanvasGradient", nullptr)

  explicit CanvasGradient(const Gradient& shape) : gradient(std::make_shared<Gradient>(shape)) {}

  const std::shared_ptr<Gradient> gradient;
};

struct CanvasPattern final : js::Cell {
  BULKHEAD_INTERFACE("CanvasPattern", nullptr)

  CanvasPattern(const SourceImage& source, bool repeats_x, bool repeats_y)
      : pattern(std::make_shared<canvas::Pattern>(
            canvas::Pattern{source.image, source.size, repeats_x, repeats_y})),
        is_origin_clean(source.is_origin_clean) {
    if (const auto* snapshot = dynamic_cast<const canvas::Snapshot*>(source.image.get()))
      report_allocation(snapshot->bitmap().pixels.size() * sizeof(std::uint32_t));
  }

  const std::shared_ptr<canvas::Pattern> pattern;
  const bool is_origin_clean;
};

void add_color_stop(CanvasGradient& self, Finite offset, const std::string& css) {
  if (offset < 0 || offset > 1)
    throw js::dom_exception("IndexSizeError", "the offset is not between 0 and 1");
  const std::optional<style::Color> color = style::color(style::tokenize(css), {});
  if (!color) throw js::dom_exception("SyntaxError", "the second argument is not a colour");
  if (self.gradient->stops.size() == canvas::kMostColorStops)
    throw js::range_error(fmt::format("a gradient may have {} colour stops", canvas::kMostColorStops));
  self.gradient->add_stop(static_cast<float>(offset.value),
                          color->is_current ? display::kBlack : color->rgba);
}

js::Root<CanvasGradient> create_radial_gradient(Context2d& /*context*/, Finite x0, Finite y0, Finite r0,
                                                Finite x1, Finite y1, Finite r1) {
  if (r0 < 0 || r1 < 0) throw js::dom_exception("IndexSizeError", "a radius is negative");
  return js::make<CanvasGradient>(Gradient{Gradient::Kind::radial, {x0, y0, r0}, {x1, y1, r1}});
}

js::Root<CanvasPattern> create_pattern(Context2d& /*context*/, const js::Any& image,
                                       const js::NullToEmpty& repetition) {
  const std::optional<SourceImage> source = SourceImage::of(image);
  const std::string_view way = repetition.empty() ? std::string_view("repeat") : repetition;
  if (way != "repeat" && way != "repeat-x" && way != "repeat-y" && way != "no-repeat")
    throw js::dom_exception("SyntaxError", "the repetition is not repeat, repeat-x, repeat-y or no-repeat");
  if (!source) return nullptr;
  return js::make<CanvasPattern>(*source, way == "repeat" || way == "repeat-x",
                                 way == "repeat" || way == "repeat-y");
}

void set_pattern_transform(CanvasPattern& self, const DomMatrix2dInit& transform) {
  const Affine matrix = transform.to_affine();
  if (are_finite({matrix.a, matrix.b, matrix.c, matrix.d, matrix.e, matrix.f}))
    self.pattern->transform = matrix;
}

void bind_paint_style(const char* name, canvas::PaintStyle canvas::DrawingState::* style,
                      js::Cell* ContextState::* object) {
  const auto get = [=](Context2d& self) {
    const auto* color = std::get_if<display::Color>(&(self.state.*style));
    return color != nullptr ? js::to_js(serialize_canvas_color(*color)) : js::Value::of(self.state.*object);
  };
  const auto set = [=](Context2d& self, const js::Any& value) {
    if (const auto* gradient = js::as<CanvasGradient>(value.cell())) {
      self.state.*style = gradient->gradient;
    } else if (const auto* pattern = js::as<CanvasPattern>(value.cell())) {
      if (!pattern->is_origin_clean) self.host().set_origin_clean(false);
      self.state.*style = pattern->pattern;
    } else if (const std::optional<display::Color> color = self.parse_color(value.to_string())) {
      self.state.*style = *color;
    } else {
      return;
    }
    self.state.*object = value.cell();
  };
  js::Binder<Context2d>(0).attribute(name, get, set);
}

}  // namespace

void bind_canvas_styles() {
  js::Binder<CanvasGradient>(kWeb).method("addColorStop", add_color_stop);
  js::Binder<CanvasPattern>(kWeb).method("setTransform", set_pattern_transform);
  bind_paint_style("fillStyle", &canvas::DrawingState::fill, &ContextState::fill_object);
  bind_paint_style("strokeStyle", &canvas::DrawingState::stroke, &ContextState::stroke_object);
  js::Binder<Context2d>(0)
      .method("createLinearGradient",
              [](Context2d& /*context*/, Finite x0, Finite y0, Finite x1, Finite y1) {
                return js::make<CanvasGradient>(Gradient{Gradient::Kind::linear, {x0, y0}, {x1, y1}});
              })
      .method("createRadialGradient", create_radial_gradient)
      .method("createConicGradient",
              [](Context2d& /*context*/, Finite angle, Finite x, Finite y) {
                return js::make<CanvasGradient>(Gradient{Gradient::Kind::conic, {x, y}, {}, angle});
              })
      .method("createPattern", create_pattern);
}

}  // namespace bulkhead::web
