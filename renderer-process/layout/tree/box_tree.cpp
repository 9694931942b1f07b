#include "renderer-process/layout/tree/box_tree.h"

#include "common/trace.h"
#include "renderer-process/dom/character_data.h"
#include "renderer-process/layout/formatting_contexts.h"
#include "renderer-process/layout/tree/anonymous_boxes.h"
#include "renderer-process/layout/tree/generated_content.h"
#include "renderer-process/layout/tree/replaced_elements.h"
#include "renderer-process/style/cascade/presentational_hints.h"

namespace bulkhead::layout {
namespace {

using style::Display;
using style::ElementData;
using style::Overflow;
using style::Pseudo;

bool needs_layout(const ElementData& data) {
  return data.needs_layout || data.descendant_needs_layout;
}

ElementBoxes* find_boxes(const dom::Element& element) {
  const ElementData* data = ElementData::find(element);
  return data == nullptr ? nullptr : static_cast<ElementBoxes*>(data->layout.get());
}

// A box stays the same object, so that it keeps its scroll position.
Box& renew(dom::Element& element, Pseudo pseudo) {
  BoxRef& box = ElementBoxes::of(element).boxes[static_cast<std::size_t>(pseudo)];
  if (!box) box = std::make_shared<Box>();
  box->element = &element;
  box->is_generated = pseudo != Pseudo::none;
  box->is_in_quirks_mode = element.document().is_in_quirks_mode;
  classify(*box, ElementData::of(element).style(pseudo));
  return *box;
}

// The root's `overflow` is the viewport's, and so is the body's if the root leaves it alone.
bool gives_overflow_to_viewport(const dom::Element& element) {
  const dom::Element* parent = element.parent_element();
  if (parent == nullptr) return true;
  return element.is_html("body"_name) && parent->parent_element() == nullptr &&
         style::style_of(*parent)->overflow_x == Overflow::visible;
}

void restyle(Box& box, const style::StyleRef& style) {
  box.style = style;
  const auto pass_on = [&](Box& child) {
    if (child.is_anonymous())
      restyle(child, child.kind == Box::Kind::text ? style : anonymous_style(style, child.style->display));
  };
  for (const BoxRef& child : box.children) {
    pass_on(*child);
  }
  if (box.marker() != nullptr) pass_on(*box.marker());
}

// Numbers the items that are a list's own children.
class ListCounter {
 public:
  explicit ListCounter(const dom::Element& list) : step_(list.has_attribute("reversed"_name) ? -1 : 1) {
    int items = 0;
    for (const dom::Element* child = list.first_element_child(); step_ < 0 && child != nullptr;
         child = child->next_element_sibling()) {
      items += child->is_html("li"_name) ? 1 : 0;
    }
    next_ = style::count_in_attribute(list, "start").value_or(step_ < 0 ? items : 1);
  }

  int take(const dom::Element& item) {
    next_ = style::count_in_attribute(item, "value").value_or(next_);
    return static_cast<int>(std::exchange(next_, next_ + step_));
  }

 private:
  int step_;
  std::int64_t next_;
};

}  // namespace

ElementBoxes& ElementBoxes::of(dom::Element& element) {
  std::unique_ptr<dom::RenderingData>& slot = ElementData::of(element).layout;
  if (!slot) slot = std::make_unique<ElementBoxes>();
  return static_cast<ElementBoxes&>(*slot);
}

Box* box_of(const dom::Element& element) {
  const ElementBoxes* kept = find_boxes(element);
  Box* box = kept == nullptr ? nullptr : kept->boxes[0].get();
  // One that has been left out of the tree, as in a closed <details>, no longer leads to the viewport's.
  const Box* top = box;
  while (top != nullptr && top->parent != nullptr) {
    top = top->parent;
  }
  return top != nullptr && top->is_viewport ? box : nullptr;
}

BoxTree::BoxTree(dom::Document& document, Resources& resources) : document_(document), resources_(resources) {
  root_.is_viewport = true;
}

void BoxTree::adopt_styles(std::span<dom::Element* const> elements) {
  for (dom::Element* element : elements) {
    const ElementBoxes* kept = find_boxes(*element);
    ElementData& data = ElementData::of(*element);
    if (kept == nullptr || data.style(Pseudo::none) == nullptr) continue;
    if (data.style(Pseudo::none)->display == Display::contents) style::mark_for_layout(*element);
    for (std::size_t part = 0; part < kept->boxes.size() && !data.needs_layout; ++part) {
      const style::StyleRef& style = data.style(style::kStyledParts[part]);
      if (kept->boxes[part] && style) restyle(*kept->boxes[part], style);
    }
  }
}

bool BoxTree::update(Size viewport, bool uses_counters) {
  dom::Element* element = document_.first_element_child();
  const bool is_shown = element != nullptr && style::style_of(*element) != nullptr;
  const bool has_changed = is_shown ? needs_layout(ElementData::of(*element)) : !root_.children.empty();
  if (!has_changed && root_.style && root_.rect.size() == viewport) return false;

  const trace::Span span("rendering", "layout");
  counters_are_known_ = uses_counters && is_shown;
  if (counters_are_known_ && has_changed) update_counters(*element);
  classify(root_, anonymous_style(is_shown ? ElementData::of(*element).style(Pseudo::none) : nullptr,
                                  Display::flow_root));
  arrange_children(root_, is_shown ? std::vector{update_box(*element, 0)} : std::vector<BoxRef>());
  root_.clips = root_.is_scroller = true;
  lay_out(root_, {{viewport.width, viewport.height}, viewport.width, viewport.height});
  return true;
}

BoxRef BoxTree::update_box(dom::Element& element, int ordinal) {
  ElementBoxes& kept = ElementBoxes::of(element);
  const bool is_renumbered = std::exchange(kept.ordinal, ordinal) != ordinal;
  ElementData& data = ElementData::of(element);
  if (!needs_layout(data) && !is_renumbered && kept.boxes[0]) return kept.boxes[0];
  data.needs_layout = data.descendant_needs_layout = false;

  Box& box = renew(element, Pseudo::none);
  describe(box, element);
  std::vector<BoxRef> children;
  if (!set_up_replaced(box, resources_, children)) {
    if (box.style->display == Display::list_item) add_marker(box, ordinal, children);
    gather_children(element, children);
  }
  arrange_children(box, std::move(children));
  return kept.boxes[0];
}

void BoxTree::describe(Box& box, dom::Element& element) const {
  if (gives_overflow_to_viewport(element)) {
    box.clips = box.is_scroller = false;
    box.starts_formatting_context = element.parent_element() == nullptr || box.kind != Box::Kind::block ||
                                    box.role != Box::Role::block_level ||
                                    box.style->display == Display::flow_root;
  }
  if (element.is_html("br"_name) && box.role == Box::Role::inline_level) box.kind = Box::Kind::line_break;
}

BoxRef BoxTree::update_pseudo_box(dom::Element& element, Pseudo pseudo) {
  const auto part = static_cast<std::size_t>(pseudo);
  ElementBoxes& kept = ElementBoxes::of(element);
  if (!ElementData::of(element).style(pseudo)) return kept.boxes[part] = nullptr;
  Box& box = renew(element, pseudo);
  std::string text =
      counters_are_known_ ? kept.generated_text[part] : generated_text(element, *box.style, {});
  arrange_children(
      box, text.empty() ? std::vector<BoxRef>() : std::vector{make_text_box(std::move(text), box.style)});
  return kept.boxes[part];
}

void BoxTree::gather_children(dom::Element& element, std::vector<BoxRef>& children) {
  if (BoxRef before = update_pseudo_box(element, Pseudo::before)) children.push_back(std::move(before));
  const style::StyleRef& own_style = ElementData::of(element).style(Pseudo::none);
  const bool shows_only_summary = element.is_html("details"_name) && !element.has_attribute("open"_name);
  ListCounter counter(element);
  for (dom::Node* node = element.first_child(); node != nullptr; node = node->next_sibling()) {
    dom::Element* child = node->as_element();
    if (shows_only_summary && (child == nullptr || !child->is_html("summary"_name))) continue;
    if (node->type() == dom::Node::Type::text)
      children.push_back(make_text_box(std::string(static_cast<dom::Text*>(node)->data()), own_style));
    const style::ComputedStyle* style = child == nullptr ? nullptr : style::style_of(*child);
    if (style == nullptr) continue;
    if (style->display == Display::contents) {
      ElementBoxes::of(*child).boxes[0] = nullptr;
      gather_children(*child, children);
    } else {
      children.push_back(update_box(*child, style->display == Display::list_item ? counter.take(*child) : 0));
    }
  }
  if (BoxRef after = update_pseudo_box(element, Pseudo::after)) children.push_back(std::move(after));
}

}  // namespace bulkhead::layout
