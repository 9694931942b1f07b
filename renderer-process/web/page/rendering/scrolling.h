// Scrolling as the main thread does it, and the events that follow any scrolling:
// https://drafts.csswg.org/cssom-view/#scrolling. It is part of its View. Nothing scrolls smoothly.
#pragma once

#include <vector>

#include "ipc/messages/widget.h"
#include "renderer-process/layout/box.h"
#include "renderer-process/web/page/frames/window.h"

namespace bulkhead::web {

class View;

using msg::ScrollAlignment;
using msg::ScrollAlignments;

// Which of the frames above follow a scroll into view.
enum class ScrollReach { all_frames, same_origin_frames };

class Scrolling {
 public:
  Scrolling(Window& window, View& view) : window_(window), view_(view) {}

  void trace(js::Tracer& tracer) const;

  // Where the viewport was last scrolled to. Asking lays nothing out.
  Point last_viewport_offset() const { return last_viewport_offset_; }

  void scroll_to(const layout::Box& scroller, Point offset);
  void scroll_into_view(dom::Element& element, ScrollAlignments alignments,
                        ScrollReach reach = ScrollReach::all_frames);

  // `rect` is in the box's own coordinates.
  void reveal(const layout::Box& box, Rect rect, ScrollAlignments alignments,
              ScrollReach reach = ScrollReach::all_frames);

  // `rect` is in the viewport of the frame that `iframe` holds.
  void reveal_in_frame(dom::Element& iframe, const Rect& rect, ScrollAlignments alignments,
                       ScrollReach reach = ScrollReach::all_frames);

  // https://html.spec.whatwg.org/multipage/browsing-the-web.html#scroll-to-the-fragment-identifier
  void go_to_fragment();

  // It does nothing if the scroller is another document's, or if a script has moved it since.
  void follow_compositor(display::StableId scroller, Point offset, std::uint32_t generation);

  // Keeps a text field's caret in sight, in the next rendering update.
  void caret_moved(dom::Element& field) { field_with_caret_ = &field; }
  void follow_caret();

  void fire_events();

 private:
  void note_scrolled(const layout::Box& scroller);

  Window& window_;
  View& view_;
  Point last_viewport_offset_;
  std::vector<dom::Node*> scrolled_;
  dom::Element* field_with_caret_ = nullptr;
  dom::Element* target_ = nullptr;  // The element that matches :target.
};

}  // namespace bulkhead::web
