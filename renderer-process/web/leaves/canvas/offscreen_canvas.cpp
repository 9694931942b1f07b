#include "renderer-process/web/leaves/canvas/offscreen_canvas.h"

#include <utility>

#include "renderer-process/js/binder.h"
#include "renderer-process/web/leaves/canvas/bindings.h"
#include "renderer-process/web/leaves/canvas/image_bitmap.h"
#include "renderer-process/web/values/data/blob.h"

namespace bulkhead::web {
namespace {

using Side = js::EnforceRange<std::uint32_t>;

enum class ContextType { two_d, bitmap_renderer, webgl, webgl2, webgpu };

constexpr auto idl_names(ContextType /*tag*/) {
  return js::names("2d", "bitmaprenderer", "webgl", "webgl2", "webgpu");
}

struct EncodeOptions {
  void declare(js::Members& members) { members({{"type", type}, {"quality", quality}}); }

  std::string type;
  std::optional<double> quality;
};

js::Promise convert_to_blob(OffscreenCanvas& offscreen, const EncodeOptions& options) {
  offscreen.check_is_attached();
  if (offscreen.surface().bounds().is_empty())
    throw js::dom_exception("IndexSizeError", "the canvas has no width or no height");
  std::optional<image::ImageFile> file = offscreen.to_file(options.type, options.quality);
  if (!file) throw js::dom_exception("EncodingError", "the canvas is too large to encode");
  js::Promise promise = js::Promise::pending();
  const auto data = std::make_shared<const BlobData>(BlobData{std::move(file->bytes), file->type});
  offscreen.scope().queue_task(loop::TaskSource::dom_manipulation, "convertToBlob",
                               [promise, data] { promise.resolve(js::make<Blob>(data).value()); });
  return promise;
}

}  // namespace

OffscreenCanvas::OffscreenCanvas(NetworkScope& scope, std::int64_t width, std::int64_t height,
                                 std::shared_ptr<Placeholder> placeholder)
    : ScopedCell(scope), CanvasHost(width, height), placeholder_(std::move(placeholder)) {}

void OffscreenCanvas::trace(js::Tracer& tracer) const {
  ScopedCell::trace(tracer);
  tracer(context());
}

void OffscreenCanvas::check_is_attached() const {
  if (is_detached_) throw js::dom_exception("InvalidStateError", "the OffscreenCanvas has been transferred");
}

void OffscreenCanvas::set_size(std::int64_t width, std::int64_t height) {
  check_is_attached();
  resize(width, height);
}

js::Root<ImageBitmap> OffscreenCanvas::transfer_to_image_bitmap() {
  check_is_attached();
  std::shared_ptr<const canvas::Snapshot> pixels = context() == nullptr ? nullptr : surface().snapshot();
  if (!pixels) throw js::dom_exception("InvalidStateError", "the canvas has no context or no pixels");
  replace_surface(surface().bounds().width, surface().bounds().height);
  return js::make<ImageBitmap>(std::move(pixels), is_origin_clean());
}

void OffscreenCanvas::check_can_transfer() const {
  if (is_detached_) throw js::dom_exception("DataCloneError", "the OffscreenCanvas has been transferred");
  if (context() != nullptr)
    throw js::dom_exception("InvalidStateError",
                            "an OffscreenCanvas that has a context cannot be transferred");
}

std::function<js::Value()> OffscreenCanvas::transfer() {
  auto receive = [bounds = surface().bounds(), placeholder = std::exchange(placeholder_, nullptr)] {
    return js::make<OffscreenCanvas>(NetworkScope::current(), bounds.width, bounds.height, placeholder)
        .value();
  };
  is_detached_ = true;
  resize(0, 0);
  return receive;
}

// A frame is whatever has been drawn by the end of a task.
void OffscreenCanvas::pixels_changed() {
  set_outside_bytes(surface().bytes());
  if (!placeholder_ || std::exchange(frame_is_due_, true)) return;
  scope().queue_task(loop::TaskSource::rendering, "present an OffscreenCanvas",
                     [self = js::Root(this)] { self->present(); });
}

void OffscreenCanvas::present() {
  frame_is_due_ = false;
  if (!placeholder_) return;
  if (!is_origin_clean()) placeholder_->is_origin_clean = false;
  const bool is_transparent = surface().is_blank() && !surface().format().is_opaque;
  placeholder_->frames->submit(is_transparent ? nullptr : surface().snapshot());
  const canvas::PixelRect before = std::exchange(presented_bounds_, surface().bounds());
  if (before.width != presented_bounds_.width || before.height != presented_bounds_.height)
    placeholder_->resized(presented_bounds_.width, presented_bounds_.height);
}

void bind_offscreen_canvas() {
  js::Binder<OffscreenCanvas>(kWeb)
      .constructor([](Side width, Side height) {
        return js::make<OffscreenCanvas>(NetworkScope::current(), width.value, height.value);
      })
      .attribute(
          "width", [](OffscreenCanvas& self) { return self.surface().bounds().width; },
          [](OffscreenCanvas& self, Side width) {
            self.set_size(width.value, self.surface().bounds().height);
          })
      .attribute(
          "height", [](OffscreenCanvas& self) { return self.surface().bounds().height; },
          [](OffscreenCanvas& self, Side height) {
            self.set_size(self.surface().bounds().width, height.value);
          })
      .method("getContext",
              [](OffscreenCanvas& self, ContextType type, const js::Value& options) {
                self.check_is_attached();
                return self.get_context(js::idl_name(type), options);
              })
      .method("transferToImageBitmap", &OffscreenCanvas::transfer_to_image_bitmap)
      .method("convertToBlob", convert_to_blob);
}

}  // namespace bulkhead::web
