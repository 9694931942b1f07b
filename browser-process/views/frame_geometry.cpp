#include "browser-process/views/frame_geometry.h"

#include <algorithm>
#include <cmath>

namespace bulkhead {
namespace {

// Beyond this a float no longer counts whole pixels.
constexpr float kLongestFrameSide = static_cast<float>(1 << 24);

// NaN becomes zero.
float bounded(float length, float most) {
  return length >= 0 ? std::min(length, most) : 0;
}

// Null unless `parent` lays the frame out. An honest report may have raced a navigation.
Frame* frame_within(Surfaces& surfaces, const SurfaceHost& parent, FrameId id) {
  Frame* frame = parent.document().frame().tab().find_frame(id);
  return frame != nullptr && surfaces.around(*frame) == &parent ? frame : nullptr;
}

// An order can wake a page's observers, so it is relayed as a script's message is, and a wait for the tab to
// be idle takes note of it. A renderer that has stopped reading misses it.
void order(const SurfaceHost* surface, const decltype(msg::WidgetOrder::what)& what) {
  if (surface == nullptr) return;
  const DocumentHost& document = surface->document();
  document.renderer().relay(msg::WidgetOrder{document.id(), what}, sizeof(msg::WidgetOrder));
}

}  // namespace

Rect kept_within(Size frame, const Rect& claimed) {
  return Rect::between(bounded(claimed.x, frame.width), bounded(claimed.y, frame.height),
                       bounded(claimed.right(), frame.width), bounded(claimed.bottom(), frame.height));
}

void pass_on(Surfaces& surfaces, const SurfaceHost& parent, const msg::RemoteFrameResized& resized) {
  if (Frame* frame = frame_within(surfaces, parent, resized.frame)) {
    frame->set_viewport({std::round(bounded(resized.size.width, kLongestFrameSide)),
                         std::round(bounded(resized.size.height, kLongestFrameSide))});
  }
}

void pass_on(Surfaces& surfaces, const SurfaceHost& parent, const msg::RemoteFrameClipped& clipped) {
  const Frame* frame = frame_within(surfaces, parent, clipped.frame);
  if (frame == nullptr) return;
  msg::SetVisibleArea visible;
  if (clipped.area) visible.area = kept_within(frame->viewport(), *clipped.area);
  order(surfaces.find(*frame), visible);
}

void pass_on(Surfaces& surfaces, const SurfaceHost& child, const msg::ScrollIntoViewRequested& request) {
  const Frame& frame = child.document().frame();
  order(
      surfaces.around(frame),
      msg::ScrollFrameIntoView{frame.id(), kept_within(frame.viewport(), request.rect), request.alignments});
}

void pass_on(Surfaces& surfaces, const SurfaceHost& child, const msg::VisibleAreaRequested& /*request*/) {
  const Frame& frame = child.document().frame();
  order(surfaces.around(frame), msg::WatchRemoteFrame{frame.id()});
}

}  // namespace bulkhead
