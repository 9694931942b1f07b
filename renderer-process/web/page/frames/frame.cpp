#include "renderer-process/web/page/frames/frame.h"

#include <algorithm>

#include "renderer-process/web/page/frames/frame_links.h"

namespace bulkhead::web {

void Frame::trace(js::Tracer& tracer) const {
  tracer(parent);
  tracer(opener);
  tracer(window);
  tracer(owner);
  tracer(cross_origin_location_);
  for (const Frame* child : children) {
    tracer(child);
  }
}

Frame& Frame::root() {
  return parent == nullptr ? *this : parent->root();
}

bool Frame::contains(const Frame& other) const {
  return &other == this || (other.parent != nullptr && contains(*other.parent));
}

std::size_t Frame::depth() const {
  return parent == nullptr ? 0 : parent->depth() + 1;
}

std::vector<js::Root<Frame>> Frame::subtree() {
  std::vector<js::Root<Frame>> frames{this};
  for (std::size_t i = 0; i < frames.size(); ++i) {
    const std::vector<Frame*>& next = frames[i]->children;
    frames.insert(frames.end(), next.begin(), next.end());
  }
  return frames;
}

void Frame::set_document(DocumentId new_document, Window* new_window) {
  document = new_document;
  window = new_window;
  if (Window* embedder = owner == nullptr ? nullptr : window_of(*owner)) embedder->child_frame_changed();
}

std::vector<Frame*> Frame::children_for_script() const {
  std::vector<Frame*> visible = children;
  std::erase_if(visible, [](const Frame* child) {
    return child->owner != nullptr && child->owner->is_in_shadow_tree();
  });
  return visible;
}

Frame* Frame::child_named(std::string_view child_name) const {
  const std::vector<Frame*> visible = children_for_script();
  const auto found = std::ranges::find(visible, child_name, &Frame::name);
  return child_name.empty() || found == visible.end() ? nullptr : *found;
}

Frame* Frame::child_owned_by(const dom::Element& iframe) const {
  const auto found = std::ranges::find(children, &iframe, &Frame::owner);
  return found == children.end() ? nullptr : *found;
}

bool Frame::has_loading_child() const {
  return std::ranges::any_of(children, &Frame::is_loading);
}

Window* Frame::accessible_window() const {
  const auto* asker = js::as<Window>(js::current_global().cell());
  return window != nullptr && asker != nullptr && asker->is_same_origin(*window) ? window : nullptr;
}

js::Cell* Frame::target() {
  return accessible_window();
}

}  // namespace bulkhead::web
