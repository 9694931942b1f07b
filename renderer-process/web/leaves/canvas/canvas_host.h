// What a <canvas> and an OffscreenCanvas have in common: pixels, and the one context that draws on them. It
// is part of a cell.
#pragma once

#include <memory>
#include <optional>
#include <string_view>

#include "renderer-process/canvas/surface.h"
#include "renderer-process/dom/element.h"
#include "renderer-process/image/encoder.h"
#include "renderer-process/js/idl.h"
#include "renderer-process/web/services/network/network_scope.h"

namespace bulkhead::image {

constexpr auto idl_names(ColorSpace /*tag*/) {
  return js::names("srgb", "display-p3");
}

}  // namespace bulkhead::image

namespace bulkhead::web {

// https://html.spec.whatwg.org/multipage/canvas.html#canvasrenderingcontext2dsettings
struct ContextSettings {
  void declare(js::Members& members);

  bool has_alpha = true;
  canvas::ColorSpace color_space = canvas::ColorSpace::srgb;

  // Hints, which change nothing: every canvas is drawn at once, by the processor.
  bool is_desynchronized = false;
  bool will_read_frequently = false;
};

class CanvasHost {
 public:
  virtual js::Cell& cell() = 0;
  virtual dom::Element* element() { return nullptr; }
  virtual NetworkScope* global() = 0;  // Null for an element whose document has no window.

  canvas::Surface& surface() { return surface_; }
  const canvas::Surface& surface() const { return surface_; }
  js::Cell* context() const { return context_; }

  // Null for a type that does not exist, or that is not the type of the context that the canvas already has.
  js::Cell* get_context(std::string_view type, const js::Value& options);

  // Starts again with transparent pixels.
  void replace_surface(std::int64_t width, std::int64_t height);

  // After each change to the pixels.
  void did_draw();

  // Whether scripts may read its pixels:
  // https://html.spec.whatwg.org/multipage/canvas.html#security-with-canvas-elements
  virtual bool is_origin_clean() const { return is_origin_clean_; }
  void set_origin_clean(bool is_clean) { is_origin_clean_ = is_clean; }
  void check_origin_clean() const;  // Throws a SecurityError.

  // What it shows. Unless `is_kept`, the result must be dropped before the canvas is next drawn on. Null if
  // it has no pixels.
  virtual std::shared_ptr<const display::Image> current_image(bool is_kept);

  // Nothing if it has no pixels. Throws a SecurityError.
  std::optional<image::ImageFile> to_file(std::string_view type, std::optional<double> quality);

 protected:
  CanvasHost(std::int64_t width, std::int64_t height) : surface_(width, height) {}
  ~CanvasHost() = default;

  // Also resets the context, as setting `width` or `height` does.
  void resize(std::int64_t width, std::int64_t height);
  virtual void pixels_changed() = 0;

 private:
  canvas::Surface surface_;
  js::Cell* context_ = nullptr;  // The subclass traces it.
  bool is_origin_clean_ = true;
  bool has_reported_failure_ = false;
};

}  // namespace bulkhead::web
