// A renderer's surfaces, and its channel for frames and input. It never waits for the main thread, and
// belongs to the compositor thread.
#pragma once

#include <deque>
#include <map>
#include <memory>

#include "common/io_timer.h"
#include "common/thread.h"
#include "ipc/channel.h"
#include "renderer-process/compositor/outbox.h"
#include "renderer-process/compositor/surface.h"

namespace bulkhead::compositor {

// What the main thread knows about a page that bears on scrolling it.
struct InputHints {
  bool may_cancel_wheel = false;  // The page has a `wheel` listener that is not passive.
  bool is_editing = false;        // Keys move a caret.

  bool operator==(const InputHints&) const = default;
};

class Compositor {
 public:
  Compositor(boost::asio::io_context& io, ipc::Endpoint endpoint, msg::RendererStatus& status,
             Outbox& outbox);
  ~Compositor();

  // From the main thread.
  void commit(DocumentId document, std::shared_ptr<const raster::LayerList> layers, bool is_opaque);
  void set_hints(DocumentId document, InputHints hints) { page(document).hints = hints; }
  void on_input_handled(DocumentId document, msg::InputId id, bool was_used);
  void shed(DocumentId document);
  void remove(DocumentId document);

 private:
  struct Page {
    Page(const SurfaceContext& context, DocumentId document) : surface(context, document) {}

    Surface surface;
    InputHints hints;
    std::deque<msg::DeliverInput> undecided;  // Inputs that scroll unless the page cancels them.
  };

  Page& page(DocumentId document);
  void handle(const msg::ShowSurface& message) { page(message.document).surface.show(message.showing); }
  void handle(const msg::HideSurface& message);
  void handle(const msg::CloseSurface& message) { remove(message.document); }
  void handle(const msg::FrameTaken& message) { page(message.document).surface.on_frame_taken(); }
  void handle(const msg::RequestFrame& message);
  void handle(const msg::DeliverInput& message);
  void handle(const msg::ScrollAround& message);

  void scroll_for(Page& target, const msg::DeliverInput& message);
  bool is_main_thread_stuck(TimePoint now) const;
  void rest_if_nothing_shows();
  void update_soon();
  void update();

  msg::RendererStatus& status_;
  Outbox& outbox_;
  std::optional<ipc::Channel<msg::FromCompositor, msg::ToCompositor>> channel_;
  raster::RasterPool pool_;
  SurfaceContext context_;
  std::map<DocumentId, Page> pages_;
  IoTimer alarm_;
  bool update_is_posted_ = false;
  OwningThread thread_;
  TaskScope tasks_;
};

}  // namespace bulkhead::compositor
