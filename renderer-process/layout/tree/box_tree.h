// A document's boxes: builds those that are out of date from the DOM and its styles, and lays them out.
// https://drafts.csswg.org/css-display/#box-generation. It belongs to the main thread.
#pragma once

#include <span>

#include "renderer-process/dom/document.h"
#include "renderer-process/layout/box.h"
#include "renderer-process/layout/tree/resources.h"
#include "renderer-process/style/element_data.h"

namespace bulkhead::layout {

// What an element keeps between layouts.
struct ElementBoxes final : dom::RenderingData {
  static ElementBoxes& of(dom::Element& element);

  std::array<BoxRef, style::kStyledParts.size()> boxes;
  std::array<std::string, style::kStyledParts.size()> generated_text;
  int ordinal = 0;  // Its number, if it is a list item.
};

// Null if the element has none.
Box* box_of(const dom::Element& element);

class BoxTree {
 public:
  BoxTree(dom::Document& document, Resources& resources);

  // For elements whose style has changed in a way that needs no layout.
  static void adopt_styles(std::span<dom::Element* const> elements);

  // Style must be up to date. False if there was nothing to do.
  bool update(Size viewport, bool uses_counters);

  // The viewport's box, around the root element's.
  Box& root() { return root_; }

 private:
  BoxRef update_box(dom::Element& element, int ordinal);
  BoxRef update_pseudo_box(dom::Element& element, style::Pseudo pseudo);
  void gather_children(dom::Element& element, std::vector<BoxRef>& children);
  void describe(Box& box, dom::Element& element) const;

  dom::Document& document_;
  Resources& resources_;
  Box root_;
  bool counters_are_known_ = false;
};

}  // namespace bulkhead::layout
