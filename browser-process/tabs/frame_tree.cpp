#include "browser-process/tabs/frame_tree.h"

namespace bulkhead {

Frame::~Frame() {
  navigation_.reset();
  release_document(nullptr);
}

void Frame::begin_navigation(std::unique_ptr<PendingNavigation> navigation) {
  navigation_ = std::move(navigation);
  navigation_error_.reset();
  if (document_ && is_being_left_by_user()) document_->close_dialog();
}

void Frame::cancel_navigation(std::optional<Error> error) {
  navigation_error_ = std::move(error);
  navigation_.reset();
}

void Frame::commit_navigation(std::unique_ptr<DocumentHost> document, msg::DocumentContent content) {
  release_document(&document->renderer());
  document_ = std::move(document);
  document_->commit(std::move(content));
  navigation_.reset();
}

// A renderer that keeps the frame replaces the document when it commits the next one.
void Frame::release_document(const RendererHost* next_renderer) {
  if (!document_) return;
  document_->close_dialog();
  if (&document_->renderer() != next_renderer) document_->renderer().send(msg::DetachFrame{id_});
  document_.reset();
}

std::vector<DocumentHost*> FrameTree::documents() const {
  if (main_frame_.document() == nullptr) return {};
  return {main_frame_.document()};
}

}  // namespace bulkhead
