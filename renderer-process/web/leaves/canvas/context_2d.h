// The 2D context of a <canvas> or an OffscreenCanvas:
// https://html.spec.whatwg.org/multipage/canvas.html#2dcontext. Its methods are bound in several files, by
// subject, and `renderer-process/canvas` does the drawing.
#pragma once

#include <deque>
#include <optional>
#include <string>

#include "renderer-process/canvas/painter.h"
#include "renderer-process/style/properties/computed_style.h"
#include "renderer-process/web/leaves/canvas/canvas_host.h"
#include "renderer-process/web/leaves/canvas/canvas_path.h"
#include "renderer-process/web/leaves/canvas/canvas_text.h"

namespace bulkhead::web {

// A page that never restores would grow for ever. Past this many, the oldest state is forgotten.
inline constexpr std::size_t kMostSavedStates = 16'384;

struct ContextState : canvas::DrawingState {
  // The CanvasGradient or CanvasPattern that a style is, if any.
  js::Cell* fill_object = nullptr;
  js::Cell* stroke_object = nullptr;
  std::string filter_text = "none";
  TextStyle text;
};

class Context2d final : public CanvasPath {
 public:
  static inline js::Interface own_interface{"2D context", &CanvasPath::own_interface};
  static inline js::Interface of_element{"CanvasRenderingContext2D", &own_interface};
  static inline js::Interface of_offscreen{"OffscreenCanvasRenderingContext2D", &own_interface};

  Context2d(CanvasHost& host, const ContextSettings& settings)
      : host_(host), kind_(host.element() != nullptr ? of_element : of_offscreen), settings_(settings) {}

  const js::Interface& interface() const override { return kind_; }
  void trace(js::Tracer& tracer) const override;
  Affine transform() const override { return state.transform; }

  CanvasHost& host() const { return host_; }
  const ContextSettings& settings() const { return settings_; }

  void save();
  void restore();
  void reset_state();

  // Calls `steps` with a Painter.
  void draw(const auto& steps) {
    canvas::Painter painter(host_.surface(), state);
    steps(painter);
    host_.did_draw();
  }

  // The style of a <canvas> that is in a document with a window, brought up to date. Otherwise null.
  style::StyleRef element_style() const;

  // Nothing if it is not a CSS colour.
  std::optional<display::Color> parse_color(std::string_view css) const;
  display::Color current_color() const;

  ContextState state;

 private:
  CanvasHost& host_;
  const js::Interface& kind_;
  const ContextSettings settings_;
  std::deque<ContextState> saved_;
};

// https://html.spec.whatwg.org/multipage/canvas.html#serialisation-of-a-color
std::string serialize_canvas_color(const display::Color& color);

}  // namespace bulkhead::web
