// A canvas without an element, which a worker can have too:
// https://html.spec.whatwg.org/multipage/canvas.html#the-offscreencanvas-interface
#pragma once

#include <atomic>
#include <functional>
#include <memory>

#include "renderer-process/display/live_image.h"
#include "renderer-process/js/promise.h"
#include "renderer-process/web/leaves/canvas/canvas_host.h"
#include "renderer-process/web/scope/supplement.h"
#include "renderer-process/web/services/messaging/message.h"

namespace bulkhead::web {

class ImageBitmap;

// What an OffscreenCanvas shares with the <canvas> that shows it, its placeholder. Any thread.
struct Placeholder {
  const std::shared_ptr<display::LiveImage> frames = std::make_shared<display::LiveImage>();
  std::atomic<bool> is_origin_clean = true;  // Cleared before a tainted frame is submitted.
  std::function<void(std::int64_t width, std::int64_t height)> resized;
};

class OffscreenCanvas final : public ScopedCell<NetworkScope, dom::EventTarget>,
                              public CanvasHost,
                              public Transferable {
 public:
  BULKHEAD_INTERFACE("OffscreenCanvas", &EventTarget::own_interface)

  OffscreenCanvas(NetworkScope& scope, std::int64_t width, std::int64_t height,
                  std::shared_ptr<Placeholder> placeholder = nullptr);

  void trace(js::Tracer& tracer) const override;
  js::Cell& cell() override { return *this; }
  NetworkScope* global() override { return &scope(); }

  void check_is_attached() const;  // Throws an InvalidStateError once it has been transferred.
  void set_size(std::int64_t width, std::int64_t height);
  js::Root<ImageBitmap> transfer_to_image_bitmap();

  void check_can_transfer() const override;
  std::function<js::Value()> transfer() override;

 private:
  void pixels_changed() override;
  void present();

  std::shared_ptr<Placeholder> placeholder_;
  canvas::PixelRect presented_bounds_;
  bool frame_is_due_ = false;
  bool is_detached_ = false;
};

}  // namespace bulkhead::web
