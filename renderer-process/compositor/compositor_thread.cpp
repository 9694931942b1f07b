#include "renderer-process/compositor/compositor_thread.h"

#include "common/trace.h"

namespace bulkhead::compositor {

CompositorThread::CompositorThread(ipc::Endpoint&& endpoint, msg::RendererStatus& status,
                                   std::function<void()> on_news)
    : outbox_(std::move(on_news)) {
  thread_.post([this, &status, endpoint = std::make_shared<ipc::Endpoint>(std::move(endpoint))] {
    compositor_ = std::make_unique<Compositor>(thread_.io(), std::move(*endpoint), status, outbox_);
  });
}

CompositorThread::~CompositorThread() {
  thread_.post([this] { compositor_.reset(); });
}

// The layers are cut on the caller's thread. That takes time in proportion to the page, which a frame has
// not.
void CompositorThread::commit(DocumentId document, std::shared_ptr<const display::DisplayList> list,
                              bool is_opaque) {
  main_thread_.check();
  const trace::Span span("rendering", "commit");
  auto layers = std::make_shared<const raster::LayerList>(std::move(list));
  thread_.post([this, document, layers = std::move(layers), is_opaque] {
    compositor_->commit(document, layers, is_opaque);
  });
}

void CompositorThread::set_hints(DocumentId document, InputHints hints) {
  main_thread_.check();
  thread_.post([this, document, hints] { compositor_->set_hints(document, hints); });
}

void CompositorThread::on_input_handled(DocumentId document, msg::InputId id, bool was_used) {
  main_thread_.check();
  thread_.post([this, document, id, was_used] { compositor_->on_input_handled(document, id, was_used); });
}

void CompositorThread::shed(DocumentId document) {
  main_thread_.check();
  thread_.post([this, document] { compositor_->shed(document); });
}

void CompositorThread::remove(DocumentId document) {
  main_thread_.check();
  thread_.post([this, document] { compositor_->remove(document); });
}

}  // namespace bulkhead::compositor
