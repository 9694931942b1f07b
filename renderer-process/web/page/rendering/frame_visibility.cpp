#include "renderer-process/web/page/rendering/frame_visibility.h"

#include "renderer-process/layout/geometry.h"
#include "renderer-process/web/page/frames/frame_links.h"
#include "renderer-process/web/page/rendering/rendering_updates.h"
#include "renderer-process/web/page/rendering/view.h"

namespace bulkhead::web {
namespace {

// Null if the frame's element is not displayed.
const layout::Box* box_around(const Frame& frame) {
  View* view = frame.owner == nullptr ? nullptr : View::of(*frame.owner);
  return view == nullptr ? nullptr : view->box_of(*frame.owner);
}

Affine to_parent_viewport(const layout::Box& iframe) {
  return layout::to_viewport(iframe) * Affine::translation(iframe.content_box().origin());
}

// `rect` and the result are in the child frame's viewport.
std::optional<Rect> visible_through(const Frame& child, const Rect& rect, const Edges& margin) {
  const layout::Box* iframe = box_around(child);
  if (iframe == nullptr) return std::nullopt;
  const Rect content = iframe->content_box();
  std::optional<Rect> part = layout::overlap(rect.moved(content.origin()), content);
  if (part) part = layout::clipped_client_rect(*iframe, *part, nullptr);
  const std::optional<Affine> back = to_parent_viewport(*iframe).inverse();
  if (part) part = FrameVisibility::of(*window_of(*child.owner)).visible_part(*part, margin);
  return part && back ? std::optional(back->map(*part)) : std::nullopt;
}

void report(Window& window, const decltype(msg::WidgetReport::what)& what) {
  Window& root = local_root_of(window);
  root.environment().send(msg::WidgetReport{root.environment().document, what});
}

}  // namespace

FrameVisibility::FrameVisibility(Window& window) : Supplement(window) {
  View::of(window).updates().add_step(RenderingUpdates::Stage::child_frames,
                                      [this](TimePoint /*frame_time*/) { tell_children(); });
  if (Window* parent = window_around(window)) {
    of(*parent).watch_child(window.frame().id);
  } else if (window.frame().parent != nullptr) {
    report(window, msg::VisibleAreaRequested{});
  }
}

bool FrameVisibility::is_known() const {
  Window& root = local_root_of(scope());
  return root.frame().parent == nullptr || of(root).has_visible_area_;
}

std::optional<Rect> FrameVisibility::visible_part(const Rect& rect, const Edges& margin) const {
  Window& window = scope();
  if (window_around(window) != nullptr) return visible_through(window.frame(), rect, margin);
  if (window.frame().parent != nullptr)
    return visible_area_ ? layout::overlap(rect, *visible_area_) : std::nullopt;
  const Rect viewport = Rect::at({}, View::of(window).viewport());
  return layout::overlap(rect, viewport.inset({-margin.top, -margin.right, -margin.bottom, -margin.left}));
}

void FrameVisibility::set_visible_area(std::optional<Rect> area) {
  visible_area_ = area;
  // Frames below may be waiting for the first answer, even if it changes nothing.
  if (!std::exchange(has_visible_area_, true)) {
    for (const js::Root<Frame>& frame : scope().frame().subtree()) {
      const bool is_here = frame->document && frame->window != nullptr && !frame->window->is_shut_down();
      if (is_here && find(*frame->window) != nullptr) View::of(*frame->window).updates().request();
    }
  }
  View::of(scope()).updates().request_for_change();
}

void FrameVisibility::watch_child(FrameId child) {
  watched_children_[child].reset();
  View::of(scope()).updates().request();
}

FrameVisibility::Placement FrameVisibility::placement_of(const Frame& child) const {
  const layout::Box* iframe = box_around(child);
  if (iframe == nullptr) return {};
  Placement placement{to_parent_viewport(*iframe),
                      visible_through(child, Rect::at({}, iframe->content_box().size()), {})};
  for (const Frame* frame = &scope().frame(); const layout::Box* outer = box_around(*frame);
       frame = frame->parent) {
    placement.to_local_root = to_parent_viewport(*outer) * placement.to_local_root;
  }
  return placement;
}

void FrameVisibility::tell_children() {
  if (watched_children_.empty() || !is_known()) return;
  const std::map<FrameId, std::optional<Placement>> before = std::exchange(watched_children_, {});
  for (Frame* child : scope().frame().children) {
    const auto told = before.find(child->id);
    if (told == before.end()) continue;
    const Placement placement = placement_of(*child);
    watched_children_[child->id] = placement;
    if (Window* window = window_inside(child->owner)) {
      if (told->second != placement) View::of(*window).updates().request_for_change();
    } else if (!told->second || told->second->visible_area != placement.visible_area) {
      report(scope(), msg::RemoteFrameClipped{child->id, placement.visible_area});
    }
  }
}

}  // namespace bulkhead::web
