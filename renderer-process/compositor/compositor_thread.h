// The `compositor` thread, as the main thread sees it. No call waits for it.
#pragma once

#include <functional>
#include <memory>

#include "common/io_thread.h"
#include "common/thread.h"
#include "renderer-process/compositor/compositor.h"

namespace bulkhead::compositor {

class CompositorThread {
 public:
  // `on_news` runs on the compositor thread, when there is something for take_news().
  // Throws std::system_error, and leaves `endpoint` alone, if there is no room for a thread.
  CompositorThread(ipc::Endpoint&& endpoint, msg::RendererStatus& status, std::function<void()> on_news);
  ~CompositorThread();

  // A main frame is opaque: what its page leaves bare is white.
  void commit(DocumentId document, std::shared_ptr<const display::DisplayList> list, bool is_opaque);
  void set_hints(DocumentId document, InputHints hints);
  // For an input that may scroll. If the page has not used it, the compositor answers the browser.
  void on_input_handled(DocumentId document, msg::InputId id, bool was_used);
  // Drops the display list of a hidden document. It shows nothing until the next commit.
  void shed(DocumentId document);
  void remove(DocumentId document);

  // The memory that all the tiles and frame buffers take up.
  std::size_t pixel_bytes() const { return outbox_.pixel_bytes; }

  std::vector<News> take_news() { return outbox_.take(); }

 private:
  OwningThread main_thread_;
  Outbox outbox_;
  std::unique_ptr<Compositor> compositor_;  // Touched only on its thread.
  IoThread thread_{"compositor"};
};

}  // namespace bulkhead::compositor
