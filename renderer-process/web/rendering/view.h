// How a window's document looks: its viewport, style and layout, brought up to date when someone asks.
// Points and rectangles are in that viewport's coordinates. It is part of its window, on the main thread.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "renderer-process/display/display_list.h"
#include "renderer-process/dom/element.h"
#include "renderer-process/web/scope/global_scope.h"

namespace bulkhead::web {

class Frame;

// Whoever shows a local root: a frame whose parent, if it has one, is in another process.
class ViewClient {
 public:
  // While it does not, the view paints nothing.
  virtual bool wants_display_lists() const = 0;

  // From a rendering update in which something changed. The list includes the same-process frames below.
  virtual void commit(std::shared_ptr<const display::DisplayList> list) = 0;

  // From a layout that gave a frame below, in another process, a first or a new size.
  virtual void remote_frame_resized(Frame& frame, Size size) = 0;

 protected:
  ~ViewClient() = default;
};

class View final : public ScopePart {
 public:
  BULKHEAD_INTERFACE("View", nullptr)
  using ScopePart::ScopePart;

  // For a local root. The frames below it take their sizes from their elements.
  void set_client(ViewClient* client);
  Size viewport() const { return viewport_; }
  void set_viewport(Size size);
  void request_commit();
  std::shared_ptr<const display::DisplayList> paint_now();
  void compositor_scrolled(display::StableId scroller, Point offset, std::uint32_t generation);

  // The topmost element of this document there, which is the <iframe> if the point is in a frame.
  dom::Element* element_at(Point point);
  std::string cursor_of(dom::Element& element);  // A CSS keyword other than `auto`.

  // The byte offset, in a text field's text, of the gap between characters that is nearest to the point.
  std::size_t text_offset_at(dom::Element& field, Point point);

  std::string computed_value(dom::Element& element, std::string_view property);
  bool is_rendered(dom::Element& element);  // It has a box, and `visibility` does not hide it.
  std::vector<Rect> client_rects(dom::Element& element);
  Rect bounding_rect(dom::Element& element);
  Rect content_rect(dom::Element& element);
  Point scroll_offset();
  void scroll_into_view_if_needed(dom::Element& element);

 private:
  ViewClient* client_ = nullptr;
  Size viewport_;
};

}  // namespace bulkhead::web
