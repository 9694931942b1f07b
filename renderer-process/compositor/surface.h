// Makes the frames of one local root. It belongs to the compositor thread.
//
// A new display list waits until its tiles are drawn, while the one before it goes on scrolling and
// animating. So a frame is never shown half drawn.
#pragma once

#include <array>
#include <optional>

#include "ipc/messages/renderer_status.h"
#include "ipc/shared_region.h"
#include "renderer-process/compositor/frame_plan.h"
#include "renderer-process/compositor/scrolling.h"

namespace bulkhead::compositor {

// What a renderer's surfaces share. The context outlives the surfaces.
struct SurfaceContext {
  raster::RasterPool& pool;
  msg::RendererStatus& status;
  std::function<void(msg::FromCompositor)> send;
  std::function<void(DocumentId, const display::Space& scroller, Point offset)> on_scrolled;
};

class Surface {
 public:
  Surface(const SurfaceContext& context, DocumentId document);
  Surface(const Surface&) = delete;

  void commit(std::shared_ptr<const raster::LayerList> layers, bool is_opaque);
  Scrolling& scrolling() { return scrolling_; }

  bool is_shown() const { return showing_.has_value(); }
  void show(std::uint32_t showing);
  void hide();
  void shed();  // Drops the display list, unless it is shown. The scroll offsets stay.
  std::size_t pixel_bytes() const;
  void on_frame_taken() { browser_has_both_buffers_ = false; }
  void request_frame(std::uint32_t request);

  // Starts on the newer frames of live images, at most once a beat. Returns when to call again, if any are
  // left.
  std::optional<TimePoint> follow_live_images(TimePoint now);

  // Does whatever is due. Returns when to call again, if no event comes first.
  std::optional<TimePoint> update(TimePoint now);

 private:
  struct Request {
    std::uint32_t id = 0;
    std::uint64_t scene = 0;  // The frame shows this one, or a later.
  };

  void advance_scenes(TimePoint now);
  void activate(std::optional<Scene>& scene);
  bool draw(TimePoint now);
  void present(FramePlan plan);
  void answer_request();

  const SurfaceContext& context_;
  const DocumentId document_;
  Scrolling scrolling_;
  bool is_opaque_ = false;

  std::uint64_t commits_ = 0;
  std::optional<Scene> active_;
  std::optional<Scene> pending_;  // Its tiles are being drawn.
  std::optional<Scene> latest_;   // Waits for `pending_`, or fast commits would never be shown.

  std::optional<std::uint32_t> showing_;
  std::optional<Request> request_;
  bool needs_frame_ = false;
  TimePoint next_beat_;
  TimePoint next_live_frame_;
  std::optional<TimePoint> waits_for_paint_until_;
  std::optional<TimePoint> motion_due_;  // When a scroll or an animation should next have been shown.

  std::optional<FramePlan> presented_;
  std::array<std::optional<ipc::SharedRegion>, msg::kFrameBuffers> buffers_;
  std::uint8_t next_buffer_ = 0;
  bool browser_has_both_buffers_ = false;
};

}  // namespace bulkhead::compositor
