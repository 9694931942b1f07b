#include "renderer-process/layout/tree/box_tree.h"

#include "common/trace.h"
#include "renderer-process/dom/shadow_root.h"
#include "renderer-process/layout/formatting_contexts.h"
#include "renderer-process/layout/tree/anonymous_boxes.h"
#include "renderer-process/layout/tree/box_builder.h"

namespace bulkhead::layout {
namespace {

using style::ElementData;
using style::Pseudo;

Pseudo pseudo_of(const Box& generated) {
  return generated.is_after ? Pseudo::after : Pseudo::before;
}

// The pseudo-element's box may be wrapped in anonymous boxes.
Box* find_pseudo_box(const Box& within, const dom::Element& element, Pseudo pseudo) {
  for (Box* child : within.children()) {
    if (child->is_generated && child->element() == &element && pseudo_of(*child) == pseudo) return child;
    if (Box* found = child->is_anonymous() ? find_pseudo_box(*child, element, pseudo) : nullptr) return found;
  }
  return nullptr;
}

// Gives the style to the box, and passes it on to the boxes that no other element owns.
void restyle(Box& box, const style::StyleRef& style) {
  box.style = style;
  box.invalidate_ink_bounds();
  const auto pass_on = [&](Box& child) {
    if (child.kind == Box::Kind::text) {
      child.style = style;
    } else if (child.is_anonymous()) {
      restyle(child, anonymous_style(style, child.style->display));
    } else if (child.is_generated) {
      restyle(child, ElementData::of(*child.element()).style(pseudo_of(child)));
    }
  };
  for (Box* child : box.children()) {
    pass_on(*child);
  }
  if (box.marker() != nullptr) pass_on(*box.marker());
}

// https://drafts.csswg.org/css-position-4/#backdrop
void add_backdrop(dom::Element& element, std::vector<BoxRef>& boxes) {
  const style::StyleRef& style = ElementData::of(element).style(Pseudo::backdrop);
  if (!style || style->display == style::Display::none || !style->is_out_of_flow()) return;
  Box& box = *boxes.emplace_back(new Box(&element));
  box.is_generated = true;
  classify(box, style);
  arrange_children(box, {});
}

}  // namespace

Box* box_of(const dom::Element& element, Pseudo pseudo) {
  Box* box = owned_box(element);
  // A box that has been left out of the tree, as in a closed <details>, no longer leads to the viewport's.
  const Box* top = box;
  while (top != nullptr && top->parent != nullptr) {
    top = top->parent;
  }
  if (top == nullptr || !top->is_viewport) return nullptr;
  return pseudo == Pseudo::none ? box : find_pseudo_box(*box, element, pseudo);
}

bool reads_attribute(const dom::Element& element, const dom::Name& name) {
  if (name == "style"_name || name == "class"_name || style::style_of(element) == nullptr) return false;
  // Images and controls have many such attributes, and attr() in `content` may name any.
  const ElementData& data = *ElementData::find(element);
  const Box* box = owned_box(element);
  if (box == nullptr || box->hides_descendants || box->is_widget || !element.is_html() ||
      element.is_html("object"_name) || data.style(Pseudo::before) || data.style(Pseudo::after))
    return true;
  return name == "colspan"_name || name == "rowspan"_name || name == "span"_name || name == "start"_name ||
         name == "reversed"_name || name == "value"_name || name == "open"_name || name == "disabled"_name ||
         name == "contenteditable"_name || name == "nowrap"_name || box->kind == Box::Kind::frameset;
}

BoxTree::BoxTree(dom::Document& document, Resources& resources) : document_(document), resources_(resources) {
  root_.is_viewport = root_.needs_building = true;
}

void BoxTree::adopt_styles(std::span<dom::Element* const> elements) {
  for (dom::Element* element : elements) {
    const ElementData& data = ElementData::of(*element);
    Box* box = owned_box(*element);
    // Layout never clears the mark of an element that a GraphicsRoot draws.
    if ((data.needs_layout && element->is_html()) || !data.style(Pseudo::none)) continue;
    // The text in an element with `display: contents` has that element's style, in another element's box.
    // An island's box has a style that layout derives.
    if (box == nullptr || data.needs_layout || (box->hides_descendants && box->first_child() != nullptr) ||
        (box->parent != nullptr && box->parent->kind == Box::Kind::replaced)) {
      style::mark_for_layout(*element);
    } else {
      restyle(*box, data.style(Pseudo::none));
    }
  }
}

bool BoxTree::update(Size viewport, bool uses_counters) {
  dom::Element* element = document_.first_element_child();
  const ElementData* data =
      element != nullptr && style::style_of(*element) != nullptr ? ElementData::find(*element) : nullptr;
  const bool has_changed =
      root_.needs_building || (data != nullptr ? data->needs_layout || data->descendant_needs_layout
                                               : root_.first_child() != nullptr);
  if (!has_changed && root_.rect().size() == viewport) return false;

  const trace::Span span("rendering", "layout");
  if (uses_counters && data != nullptr && has_changed) generated_.update_counters(*element);
  classify(root_,
           anonymous_style(data != nullptr ? data->style(Pseudo::none) : nullptr, style::Display::flow_root));
  std::vector<BoxRef> children;
  if (data != nullptr) children.push_back(BoxBuilder(resources_, generated_).take_box(*element, 0));
  for (dom::Element* lifted : document_.user_targets().top_layer()) {
    if (!is_lifted_to_top_layer(*lifted)) continue;
    add_backdrop(*lifted, children);
    children.push_back(BoxBuilder(resources_, generated_).take_box(*lifted, 0));
  }
  arrange_children(root_, std::move(children));
  root_.clips = root_.is_scroller = true;
  lay_out(root_, {{viewport.width, viewport.height}, viewport.width, viewport.height});
  return true;
}

// A scroller that has been moved keeps its box, emptied.
void BoxTree::shed() {
  const auto empty = [](Box& box) {
    box.remove_children();
    box.invalidate_layout();
    box.needs_building = true;
  };
  empty(root_);
  for (dom::Node* node = document_.first_child(); node != nullptr;
       node = dom::next_shadow_including(*node, document_)) {
    Box* box = node->as_element() == nullptr ? nullptr : owned_box(*node->as_element());
    if (box == nullptr) continue;
    if (GraphicsRoot* graphics = GraphicsRoot::of(*box)) graphics->shed();
    empty(*box);
    if (box->extras().scroll.offset == Point()) ElementData::of(*node->as_element()).layout.reset();
  }
}

}  // namespace bulkhead::layout
