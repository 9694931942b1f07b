// A document's boxes, brought up to date with the DOM and its styles, and laid out. It belongs to the main
// thread.
#pragma once

#include <span>

#include "renderer-process/dom/document.h"
#include "renderer-process/layout/tree/generated_content.h"
#include "renderer-process/layout/tree/resources.h"

namespace bulkhead::layout {

// Null if the element, or that pseudo-element of it, has no box. The tree must be up to date.
Box* box_of(const dom::Element& element, style::Pseudo pseudo = style::Pseudo::none);

// Whether layout or paint reads the attribute itself, and not only through the element's style.
bool reads_attribute(const dom::Element& element, const dom::Name& name);

class BoxTree {
 public:
  BoxTree(dom::Document& document, Resources& resources);

  // For elements whose style has changed in a way that needs no layout.
  static void adopt_styles(std::span<dom::Element* const> elements);

  // Style must be up to date. False if there was nothing to do.
  bool update(Size viewport, bool uses_counters);

  // The viewport's box, around the root element's.
  Box& root() { return root_; }

  // Frees the boxes, which the next update() builds again. Scroll positions are kept.
  void shed();

 private:
  dom::Document& document_;
  Resources& resources_;
  GeneratedContent generated_;
  Box root_;
};

}  // namespace bulkhead::layout
