#include "renderer-process/web/leaves/canvas/canvas_host.h"

#include <utility>

#include "renderer-process/js/convert.h"
#include "renderer-process/web/leaves/canvas/bitmap_renderer.h"
#include "renderer-process/web/leaves/canvas/context_2d.h"

namespace bulkhead::web {

void ContextSettings::declare(js::Members& members) {
  members({{"alpha", has_alpha},
           {"colorSpace", color_space},
           {"desynchronized", is_desynchronized},
           {"willReadFrequently", will_read_frequently}});
}

js::Cell* CanvasHost::get_context(std::string_view type, const js::Value& options) {
  const bool is_2d = type == "2d";
  if (!is_2d && type != "bitmaprenderer") return nullptr;
  const auto settings =
      js::from_js<ContextSettings>(context_ == nullptr && options.is_object() ? options : js::Value());
  if (context_ != nullptr) return (js::as<Context2d>(context_) != nullptr) == is_2d ? context_ : nullptr;

  surface_ = {surface_.bounds().width, surface_.bounds().height, {!settings.has_alpha, settings.color_space}};
  context_ = is_2d ? static_cast<js::Cell*>(js::make<Context2d>(*this, settings).get())
                   : js::make<BitmapRenderer>(*this).get();
  if (!settings.has_alpha) did_draw();
  return context_;
}

void CanvasHost::replace_surface(std::int64_t width, std::int64_t height) {
  // Many pages set the width only to clear the canvas, at each frame.
  if (width == surface_.bounds().width && height == surface_.bounds().height && !surface_.failure()) {
    surface_.clear();
  } else {
    surface_ = {width, height, surface_.format()};
  }
  did_draw();
}

void CanvasHost::resize(std::int64_t width, std::int64_t height) {
  if (auto* context = js::as<Context2d>(context_)) context->reset_state();
  replace_surface(width, height);
}

void CanvasHost::did_draw() {
  pixels_changed();
  if (!surface_.failure() || std::exchange(has_reported_failure_, true)) return;
  if (NetworkScope* scope = global())
    scope->print(msg::ConsoleLevel::warn, "cannot draw on a canvas: " + surface_.failure()->message);
}

void CanvasHost::check_origin_clean() const {
  if (!is_origin_clean())
    throw js::dom_exception("SecurityError", "the canvas has been tainted by an image from another origin");
}

std::shared_ptr<const display::Image> CanvasHost::current_image(bool is_kept) {
  return is_kept ? surface_.snapshot() : surface_.borrow();
}

std::optional<image::ImageFile> CanvasHost::to_file(std::string_view type, std::optional<double> quality) {
  const std::shared_ptr<const display::Image> shown = current_image(false);
  check_origin_clean();
  if (!shown) return std::nullopt;
  const canvas::ColorSpace space = canvas::color_space_of(*shown);
  const std::shared_ptr<const display::Bitmap> bitmap =
      canvas::pixels_of(*shown, shown->natural_size(), space);
  if (!bitmap) return std::nullopt;
  Result<image::ImageFile> file = image::encode(*bitmap, space, type, quality);
  if (file) return std::move(*file);
  if (NetworkScope* scope = global()) scope->print(msg::ConsoleLevel::warn, file.error().message);
  return std::nullopt;
}

}  // namespace bulkhead::web
