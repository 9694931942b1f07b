#include "browser-process/tabs/frame_tree.h"

#include <algorithm>

namespace bulkhead {

Frame::Frame(Tab& tab, FrameDirectory& directory, FrameSetup setup)
    : tab_(tab), directory_(directory), setup_(std::move(setup)) {
  directory_.add(id(), *this);
  if (parent() == nullptr) group()->add(*this);
}

Frame::~Frame() {
  navigation_.reset();
  if (parent() == nullptr) group()->remove(*this);
  release_document();
  announce(FrameEvent::Kind::removed);
  directory_.remove(id());
}

Frame* Frame::opener() const {
  return directory_.find(setup_.opener);
}

msg::DescribeFrame Frame::description() const {
  return {id(), group()->id(), parent() != nullptr ? parent()->id() : FrameId{}, setup_.opener, setup_.name};
}

std::vector<const Frame*> Frame::subtree() const {
  std::vector<const Frame*> frames{this};
  for (std::size_t next = 0; next < frames.size(); ++next) {
    for (const auto& child : frames[next]->children_) {
      frames.push_back(child.get());
    }
  }
  return frames;
}

std::vector<DocumentHost*> Frame::documents_in_subtree() const {
  std::vector<DocumentHost*> documents;
  for (const Frame* frame : subtree()) {
    if (frame->document() != nullptr) documents.push_back(frame->document());
  }
  return documents;
}

std::vector<const DocumentHost*> Frame::ancestor_documents() const {
  std::vector<const DocumentHost*> documents;
  for (const Frame* frame = parent(); frame != nullptr; frame = frame->parent()) {
    documents.push_back(frame->document());
  }
  return documents;
}

msg::SandboxFlags Frame::sandbox() const {
  return setup_.sandbox | (parent() != nullptr ? parent()->document()->sandbox() : 0);
}

void Frame::set_name(std::string name) {
  setup_.name = std::move(name);
  group()->mirror(description(), &document_->renderer());
}

void Frame::disown_opener() {
  setup_.opener = {};
  group()->mirror(description(), &document_->renderer());
}

void Frame::set_viewport(Size size) {
  if (std::exchange(viewport_, size) == size || !document_) return;
  document_->renderer().send(msg::WidgetOrder{document_->id(), msg::SetViewport{size}});
}

Frame& Frame::add_child(FrameSetup setup) {
  return *children_.emplace_back(std::make_unique<Frame>(tab_, directory_, std::move(setup)));
}

void Frame::remove_child(const Frame& child) {
  group()->mirror(msg::DetachFrame{child.id()}, &document_->renderer());
  children_.erase(std::ranges::find(children_, &child, &std::unique_ptr<Frame>::get));
}

void Frame::adopt_blank_document(std::unique_ptr<DocumentHost> document) {
  document_ = std::move(document);
  group()->mirror(description(), &document_->renderer());
  if (document_->is_local_root()) {
    document_->renderer().send(msg::WidgetOrder{document_->id(), msg::SetViewport{viewport_}});
    document_->add_to_view(false);
  }
  announce(FrameEvent::Kind::created);
}

bool Frame::is_being_left_by_user() const {
  if (parent() != nullptr) return parent()->is_being_left_by_user();
  return navigation_ && navigation_->is_user_initiated();
}

void Frame::begin_navigation(std::unique_ptr<PendingNavigation> navigation) {
  navigation_ = std::move(navigation);
  navigation_error_.reset();
  announce(FrameEvent::Kind::navigation_started);
  if (!navigation_->is_user_initiated()) return;
  for (DocumentHost* document : documents_in_subtree()) {
    document->close_dialog();
  }
}

void Frame::cancel_navigation(std::optional<Error> error) {
  navigation_error_ = std::move(error);
  if (std::exchange(navigation_, nullptr)) announce(FrameEvent::Kind::navigation_cancelled);
  tell_parent_if_stopped();
}

void Frame::commit_navigation(std::unique_ptr<DocumentHost> document, msg::DocumentContent content) {
  BrowsingContextGroup& next_group = document->site_instance()->group();
  if (&next_group != group().get()) move_to(next_group.shared_from_this());
  group()->mirror(msg::FrameCommittedElsewhere{id()}, &document->renderer());
  release_document();
  if (parent() == nullptr) tab().note_new_page();
  document_ = std::move(document);
  owes_load_event_ = parent() != nullptr && &parent()->document()->renderer() != &document_->renderer();
  announce(FrameEvent::Kind::committing);
  document_->commit(std::move(content));
  navigation_.reset();
}

std::size_t Frame::index_among_siblings() const {
  const auto& siblings = parent()->children_;
  return std::ranges::find(siblings, this, &std::unique_ptr<Frame>::get) - siblings.begin();
}

void Frame::discard_document(Error why) {
  cancel_navigation(std::move(why));
  group()->mirror(msg::FrameCommittedElsewhere{id()});
  release_document();
  announce(FrameEvent::Kind::document_lost);
}

void Frame::tell_parent_if_stopped() {
  if (parent() == nullptr || navigation_) return;
  if (!document_->has_loaded() && !document_->renderer().failure()) return;
  parent()->document()->renderer().send(
      msg::ChildFrameStoppedLoading{id(), std::exchange(owes_load_event_, false)});
}

void Frame::on_document_crashed() {
  group()->mirror(msg::FrameCommittedElsewhere{id()});
  children_.clear();
  announce(FrameEvent::Kind::document_lost);
  if (owes_load_event_) tell_parent_if_stopped();
}

void Frame::announce(FrameEvent::Kind kind, std::string_view report) {
  directory_.announce({kind, *this, report});
}

// It does not tell the group's renderers: each caller has its own news for them.
void Frame::release_document() {
  children_.clear();
  DocumentHost::retire(std::move(document_));
}

// For Cross-Origin-Opener-Policy. The frame gets a new id, so to the old group it is as if the tab had
// closed.
void Frame::move_to(std::shared_ptr<BrowsingContextGroup> group) {
  setup_.group->remove(*this);
  release_document();
  directory_.remove(id());

  setup_ = {.id = directory_.new_frame_id(), .group = std::move(group), .sandbox = setup_.sandbox};
  directory_.add(id(), *this);
  setup_.group->add(*this);
  setup_.group->mirror(description());
}

bool FrameTree::is_navigating() const {
  return std::ranges::any_of(main_frame_.subtree(),
                             [](const Frame* frame) { return frame->navigation() != nullptr; });
}

}  // namespace bulkhead
