// Turns a laid-out box tree into a display list, in the order of
// https://drafts.csswg.org/css2/#elaborate-stacking-contexts The same walk answers what is under a point. It
// runs on the main thread.
#pragma once

#include <vector>

#include "renderer-process/display/display_list.h"
#include "renderer-process/layout/tree/box_tree.h"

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

 protected:
  ~Source() = default;
};

display::DisplayList paint(Source& document);

// Where each element of one document takes the pointer. It is valid until the box tree changes or scrolls.
class HitTestMap {
 public:
  explicit HitTestMap(Source& document);

  // From the top down.
  std::vector<dom::Element*> elements_at(Point point) const;

  struct Region {
    display::SpaceIndex space;
    display::RoundedRect shape;
    dom::Element* element;
  };

 private:
  std::vector<display::Space> spaces_;
  std::vector<Region> regions_;
};

// Whether the user, and not only a script, may scroll the box that way.
bool user_scrolls(const layout::Box& box, bool is_vertical);

}  // namespace bulkhead::paint
