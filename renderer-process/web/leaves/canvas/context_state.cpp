// The 2D context's transform, and its attributes for lines, shadows, compositing and filters. A value that is
// out of range is ignored.

#include <algorithm>
#include <array>
#include <cmath>

#include "renderer-process/js/binder.h"
#include "renderer-process/paint/effects.h"
#include "renderer-process/style/values/graphics.h"
#include "renderer-process/web/leaves/canvas/bindings.h"
#include "renderer-process/web/leaves/canvas/context_2d.h"
#include "renderer-process/web/leaves/geometry/dom_matrix.h"

namespace bulkhead::path {

constexpr auto idl_names(LineCap /*tag*/) {
  return js::names("butt", "round", "square");
}
constexpr auto idl_names(LineJoin /*tag*/) {
  return js::names("miter", "round", "bevel");
}

}  // namespace bulkhead::path

namespace bulkhead::canvas {

constexpr auto idl_names(SmoothingQuality /*tag*/) {
  return js::names("low", "medium", "high");
}

}  // namespace bulkhead::canvas

namespace bulkhead::web {
namespace {

struct NamedOperator {
  std::string_view name;
  cairo_operator_t op;
};

// https://drafts.fxtf.org/compositing/#canvascompositingandblending
constexpr NamedOperator kOperators[] = {{"source-over", CAIRO_OPERATOR_OVER},
                                        {"source-in", CAIRO_OPERATOR_IN},
                                        {"source-out", CAIRO_OPERATOR_OUT},
                                        {"source-atop", CAIRO_OPERATOR_ATOP},
                                        {"destination-over", CAIRO_OPERATOR_DEST_OVER},
                                        {"destination-in", CAIRO_OPERATOR_DEST_IN},
                                        {"destination-out", CAIRO_OPERATOR_DEST_OUT},
                                        {"destination-atop", CAIRO_OPERATOR_DEST_ATOP},
                                        {"lighter", CAIRO_OPERATOR_ADD},
                                        {"copy", CAIRO_OPERATOR_SOURCE},
                                        {"xor", CAIRO_OPERATOR_XOR},
                                        {"clear", CAIRO_OPERATOR_CLEAR},
                                        {"normal", CAIRO_OPERATOR_OVER},
                                        {"multiply", CAIRO_OPERATOR_MULTIPLY},
                                        {"screen", CAIRO_OPERATOR_SCREEN},
                                        {"overlay", CAIRO_OPERATOR_OVERLAY},
                                        {"darken", CAIRO_OPERATOR_DARKEN},
                                        {"lighten", CAIRO_OPERATOR_LIGHTEN},
                                        {"color-dodge", CAIRO_OPERATOR_COLOR_DODGE},
                                        {"color-burn", CAIRO_OPERATOR_COLOR_BURN},
                                        {"hard-light", CAIRO_OPERATOR_HARD_LIGHT},
                                        {"soft-light", CAIRO_OPERATOR_SOFT_LIGHT},
                                        {"difference", CAIRO_OPERATOR_DIFFERENCE},
                                        {"exclusion", CAIRO_OPERATOR_EXCLUSION},
                                        {"hue", CAIRO_OPERATOR_HSL_HUE},
                                        {"saturation", CAIRO_OPERATOR_HSL_SATURATION},
                                        {"color", CAIRO_OPERATOR_HSL_COLOR},
                                        {"luminosity", CAIRO_OPERATOR_HSL_LUMINOSITY}};

void set_transform(Context2d& context, const Affine& matrix) {
  if (are_finite({matrix.a, matrix.b, matrix.c, matrix.d, matrix.e, matrix.f}))
    context.state.transform = matrix;
}

// A number that is not finite makes the product so too.
void multiply_transform(Context2d& context, const Affine& inner) {
  set_transform(context, context.state.transform * inner);
}

void set_line_dash(Context2d& context, const std::vector<double>& dashes) {
  if (!std::ranges::all_of(dashes, [](double dash) { return std::isfinite(dash) && dash >= 0; })) return;
  std::vector<double>& kept = context.state.line.dashes = dashes;
  if (dashes.size() % 2 == 1) kept.insert(kept.end(), dashes.begin(), dashes.end());
}

// A departure: url(), which names an SVG filter, is refused.
void set_filter(Context2d& context, const std::string& css) {
  const auto functions = style::or_none<style::space_list<style::filter_function>>(
      style::tokenize(css), {.font_size = {context.state.text.font.description.size}});
  if (!functions) return;
  display::Filter filter;
  for (const style::FilterFunction& function : functions->items()) {
    if (function.kind == style::FilterKind::url) return;
    paint::add_filter_function(filter, function, context.current_color());
  }
  if (filter.steps.size() > display::kMostFilterSteps) return;
  context.state.filter =
      filter.steps.empty() ? nullptr : std::make_shared<const display::Filter>(std::move(filter));
  context.state.filter_text = css;
}

void bind_number(const char* name, double& (*field)(ContextState&), bool (*accepts)(double)) {
  js::Binder<Context2d>(0).attribute(
      name, [field](Context2d& self) { return field(self.state); },
      [field, accepts](Context2d& self, double value) {
        if (std::isfinite(value) && accepts(value)) field(self.state) = value;
      });
}

void bind_numbers() {
  const auto is_any = [](double /*value*/) { return true; };
  const auto is_positive = [](double value) { return value > 0; };
  using State = ContextState;
  bind_number("lineWidth", [](State& state) -> double& { return state.line.width; }, is_positive);
  bind_number("miterLimit", [](State& state) -> double& { return state.line.miter_limit; }, is_positive);
  bind_number("lineDashOffset", [](State& state) -> double& { return state.line.dash_offset; }, is_any);
  bind_number("shadowOffsetX", [](State& state) -> double& { return state.shadow.offset_x; }, is_any);
  bind_number("shadowOffsetY", [](State& state) -> double& { return state.shadow.offset_y; }, is_any);
  bind_number(
      "shadowBlur", [](State& state) -> double& { return state.shadow.blur; },
      [](double value) { return value >= 0; });
  bind_number(
      "globalAlpha", [](State& state) -> double& { return state.alpha; },
      [](double value) { return value >= 0 && value <= 1; });
}

void bind_transform() {
  js::Binder<Context2d>(0)
      .method("scale",
              [](Context2d& self, double x, double y) { multiply_transform(self, {.a = x, .d = y}); })
      .method("translate",
              [](Context2d& self, double x, double y) { multiply_transform(self, {.e = x, .f = y}); })
      .method("rotate",
              [](Context2d& self, double angle) {
                multiply_transform(self,
                                   {std::cos(angle), std::sin(angle), -std::sin(angle), std::cos(angle)});
              })
      .method("transform", [](Context2d& self, double a, double b, double c, double d, double e,
                              double f) { multiply_transform(self, {a, b, c, d, e, f}); })
      .method(
          "setTransform",
          [](Context2d& self, double a, double b, double c, double d, double e, double f) {
            set_transform(self, {a, b, c, d, e, f});
          },
          [](Context2d& self, const DomMatrix2dInit& matrix) { set_transform(self, matrix.to_affine()); })
      .method("resetTransform", [](Context2d& self) { self.state.transform = {}; })
      .method("getTransform", [](Context2d& self) { return DomMatrix::writable(self.state.transform); });
}

}  // namespace

void bind_context_state() {
  bind_numbers();
  bind_transform();
  js::Binder<Context2d>(0)
      .attribute(
          "lineCap", [](Context2d& self) { return self.state.line.cap; },
          [](Context2d& self, path::LineCap cap) { self.state.line.cap = cap; })
      .attribute(
          "lineJoin", [](Context2d& self) { return self.state.line.join; },
          [](Context2d& self, path::LineJoin join) { self.state.line.join = join; })
      .method("setLineDash", set_line_dash)
      .method("getLineDash", [](Context2d& self) { return self.state.line.dashes; })
      .attribute(
          "shadowColor", [](Context2d& self) { return serialize_canvas_color(self.state.shadow.color); },
          [](Context2d& self, const std::string& css) {
            self.state.shadow.color = self.parse_color(css).value_or(self.state.shadow.color);
          })
      .attribute(
          "globalCompositeOperation",
          [](Context2d& self) {
            return std::ranges::find(kOperators, self.state.composite, &NamedOperator::op)->name;
          },
          [](Context2d& self, const std::string& name) {
            const NamedOperator* found = std::ranges::find(kOperators, name, &NamedOperator::name);
            if (found != std::end(kOperators)) self.state.composite = found->op;
          })
      .attribute(
          "imageSmoothingEnabled", [](Context2d& self) { return self.state.smooths_images; },
          [](Context2d& self, bool smooths) { self.state.smooths_images = smooths; })
      .attribute(
          "imageSmoothingQuality", [](Context2d& self) { return self.state.smoothing; },
          [](Context2d& self, canvas::SmoothingQuality quality) { self.state.smoothing = quality; })
      .attribute("filter", [](Context2d& self) { return self.state.filter_text; }, set_filter);
}

}  // namespace bulkhead::web
