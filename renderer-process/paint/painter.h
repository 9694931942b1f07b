// Turns the part of a laid-out box tree that is near the viewport into a display list, in the order of
// https://drafts.csswg.org/css2/#elaborate-stacking-contexts. The same walk answers what is under a point. It
// runs on the main thread.
#pragma once

#include <vector>

#include "renderer-process/display/display_list.h"
#include "renderer-process/layout/tree/box_tree.h"
#include "renderer-process/paint/selection.h"

namespace bulkhead::paint {

// A document, as paint sees it.
class Source : public layout::Resources {
 public:
  // An <iframe> holds a document of this process, or a frame of another, or as yet nothing.
  struct Embedded {
    FrameId frame;            // None if the element has no frame.
    Source* local = nullptr;  // Null if another process draws it.
  };

  virtual const layout::Box& viewport_box() = 0;  // Up to date.
  virtual Embedded embedded_in(const dom::Element& iframe) = 0;
  virtual DocumentSelection selection() = 0;

 protected:
  ~Source() = default;
};

// How much to paint beyond what each scroller shows. The compositor can scroll that far with no help from the
// main thread, but every change has it all painted again. The values count boxes and fragments, so a plain
// page is painted further than a dense one, and a small page is painted whole.
enum class Reach : std::uint32_t {
  near = 1000,  // For a page that changes frame after frame.
  far = 6000
};

display::DisplayList paint(Source& document, Reach reach);

// The elements of this document that take the pointer there, from the top down.
std::vector<dom::Element*> elements_at(Source& document, Point point);

// Whether the user, and not only a script, may scroll the box that way.
bool user_scrolls(const layout::Box& box, bool is_vertical);

}  // namespace bulkhead::paint
