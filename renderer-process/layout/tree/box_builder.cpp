#include "renderer-process/layout/tree/box_builder.h"

#include "renderer-process/dom/document.h"
#include "renderer-process/dom/editability.h"
#include "renderer-process/dom/flat_tree.h"
#include "renderer-process/layout/inline/shown_text.h"
#include "renderer-process/layout/kept_answers.h"
#include "renderer-process/layout/tree/anonymous_boxes.h"
#include "renderer-process/layout/tree/replaced_elements.h"
#include "renderer-process/style/cascade/presentational_hints.h"

namespace bulkhead::layout {
namespace {

using style::Display;
using style::ElementData;
using style::Pseudo;

// HTML's limits.
constexpr int kMostColumnsSpanned = 1000;
constexpr int kMostRowsSpanned = 65'534;

// All that a parent reads of a child when it arranges its children.
struct Footprint {
  static Footprint of(const Box& box) {
    return {box.kind,
            box.role,
            box.style->display,
            box.style->order,
            box.has_counters,
            depends_on_parent_height(box),
            box.extras().natural,
            box.extras().spans};
  }

  bool operator==(const Footprint&) const = default;

  Box::Kind kind;
  Box::Role role;
  Display display;
  decltype(style::ComputedStyle::order) order;
  bool has_counters;
  bool depends_on_height;
  NaturalSize natural;
  Spans spans;
};

// Numbers the items that are a list's own children.
class ListCounter {
 public:
  explicit ListCounter(const dom::Element& list) : step_(list.has_attribute("reversed"_name) ? -1 : 1) {
    int items = 0;
    for (const dom::Element* child = list.first_element_child(); step_ < 0 && child != nullptr;
         child = child->next_element_sibling()) {
      items += child->is_html("li"_name) ? 1 : 0;
    }
    next_ = style::count_in_attribute(list, "start"_name).value_or(step_ < 0 ? items : 1);
  }

  int take(const dom::Element& item) {
    next_ = style::count_in_attribute(item, "value"_name).value_or(next_);
    return static_cast<int>(std::exchange(next_, next_ + step_));
  }

 private:
  int step_;
  std::int64_t next_;
};

// The root's `overflow` is the viewport's, and so is the body's if the root leaves it alone.
bool gives_overflow_to_viewport(const dom::Element& element) {
  const dom::Element* parent = dom::flat_parent(element);
  if (parent == nullptr) return true;
  return element.is_html("body"_name) && dom::flat_parent(*parent) == nullptr &&
         style::style_of(*parent)->overflow_x == style::Overflow::visible;
}

Spans spans_of(const Box& box) {
  const auto read = [&](const dom::Name& attribute, int least, int most) {
    return static_cast<std::uint16_t>(
        std::clamp(style::count_in_attribute(*box.element(), attribute).value_or(1), least, most));
  };
  if (box.kind == Box::Kind::column) return {read("span"_name, 1, kMostColumnsSpanned)};
  if (box.is_cell())
    return {read("colspan"_name, 1, kMostColumnsSpanned), read("rowspan"_name, 0, kMostRowsSpanned)};
  return {};
}

void take_document_mode(Box& box, const dom::Document& document) {
  box.is_in_quirks_mode = document.is_in_quirks_mode;
  box.has_quirky_lines = document.is_in_quirks_mode || document.is_in_limited_quirks_mode;
}

bool fills_viewport(const Box& box) {
  const dom::Element& element = *box.element();
  const bool is_root = element.parent() == &element.document();
  if (!is_root && !element.is_html("body"_name)) return false;
  if (!box.style->height.is_auto() || box.role != Box::Role::block_level) return false;
  const dom::Element* body = element.document().body();
  if (!is_root) return box.is_in_quirks_mode && &element == body;
  return box.is_in_quirks_mode || (body != nullptr && body->is_html("frameset"_name));
}

// What the element decides about its box, whatever its style says.
void apply_element(Box& box) {
  const dom::Element& element = *box.element();
  take_document_mode(box, element.document());
  box.fills_viewport = fills_viewport(box);
  if (gives_overflow_to_viewport(element)) {
    box.clips = box.is_scroller = false;
    box.starts_formatting_context = dom::flat_parent(element) == nullptr || box.kind != Box::Kind::block ||
                                    box.role != Box::Role::block_level ||
                                    box.style->display == Display::flow_root;
  }
  if (element.is_html("br"_name) && box.role == Box::Role::inline_level) box.kind = Box::Kind::line_break;
  if (element.is_html("frameset"_name)) {
    box.kind = Box::Kind::frameset;
    box.starts_formatting_context = true;
  }
  if (const Spans spans = spans_of(box); spans != Spans()) box.mutable_extras().spans = spans;
}

// The white space that indents markup between blocks needs no box. `siblings` are the boxes so far.
bool shows_nothing(std::string_view text, const style::ComputedStyle& style, const Box& parent,
                   std::span<const BoxRef> siblings) {
  const bool starts_line = parent.kind != Box::Kind::inline_box &&
                           (siblings.empty() || siblings.back()->role == Box::Role::block_level);
  return text.empty() || (starts_line && collapses_away(text, style));
}

// A table decides its grid and its borders when it is built, from all its parts.
bool matters_to_table(const Box& rebuilt, bool keeps_style) {
  return rebuilt.kind == Box::Kind::row_group || rebuilt.kind == Box::Kind::row ||
         rebuilt.kind == Box::Kind::column || (rebuilt.is_cell() && !keeps_style);
}

// Whether a change to the element itself may renumber it or its siblings.
bool affects_numbering(const dom::Element& element, const Box& box) {
  const style::ComputedStyle& style = *style::style_of(element);
  return is_numbered(style) || is_numbered(*box.style) ||
         (style.display == Display::list_item && element.has_attribute("value"_name));
}

// Carries a child's damage up through the anonymous boxes between it and `holder`.
Damage pass_up(const Box& child, const Box& holder, Damage damage) {
  for (Box* at = child.parent; at != &holder; at = at->parent) {
    if (at->state().was_laid_out_in_several_ways) damage = std::max(damage, Damage::layout);
    if (damage != Damage::none) at->invalidate_layout();
  }
  return damage;
}

}  // namespace

bool is_lifted_to_top_layer(const dom::Element& element) {
  const style::ComputedStyle* style = element.is_in_top_layer() ? style::style_of(element) : nullptr;
  return style != nullptr && style->is_out_of_flow() && style->display != Display::contents &&
         dom::flat_parent(element) != nullptr;
}

Damage BoxBuilder::update(Box& box) {
  ElementData& data = ElementData::of(*box.element());
  if (!data.needs_layout && !data.descendant_needs_layout && !box.needs_building) return Damage::none;
  const Damage inside = data.needs_layout || box.needs_building || box.hides_descendants
                            ? Damage::children
                            : update_children(box);
  data.needs_layout = data.descendant_needs_layout = false;
  if (inside == Damage::none && !box.state().was_laid_out_in_several_ways) return Damage::none;
  if (box.parent == nullptr) {
    inside == Damage::children ? build(box) : box.invalidate_layout();
    return Damage::children;
  }

  const bool keeps_style = box.style == data.style(Pseudo::none);
  const std::optional<KeptAnswers> answers = keeps_style ? KeptAnswers::of(box) : std::nullopt;
  if (inside == Damage::children) {
    const Footprint before = Footprint::of(box);
    build(box);
    if (Footprint::of(box) != before || matters_to_table(box, keeps_style)) return Damage::children;
  } else {
    box.invalidate_layout();
  }
  return answers && answers->are_given_again(box) ? Damage::none : Damage::layout;
}

// For a box whose element has the same children as before. It stops if the box turns out to need building.
Damage BoxBuilder::update_children(Box& box) {
  Damage damage = Damage::none;
  for (dom::Element* element = dom::flat_first_element_child(*box.element());
       element != nullptr && damage != Damage::children; element = dom::flat_next_element_sibling(*element)) {
    const ElementData* data = ElementData::find(*element);
    const bool has_changed = data != nullptr && (data->needs_layout || data->descendant_needs_layout);
    const style::ComputedStyle* style = has_changed ? style::style_of(*element) : nullptr;
    if (style == nullptr) continue;
    if (element->is_in_top_layer() && data->needs_layout) return Damage::children;
    if (is_lifted_to_top_layer(*element)) continue;
    Box* child = owned_box(*element);
    if (child == nullptr || child->parent == nullptr || style->display == Display::contents)
      return Damage::children;
    if (data->needs_layout && affects_numbering(*element, *child)) return Damage::children;
    damage = std::max(damage, pass_up(*child, box, update(*child)));
  }
  return damage;
}

BoxRef BoxBuilder::take_box(dom::Element& element, int ordinal) {
  std::unique_ptr<dom::RenderingData>& slot = ElementData::of(element).layout;
  const bool is_new = slot == nullptr;
  if (is_new) slot = std::make_unique<Box>(&element);
  Box& box = *owned_box(element);
  box.leave_parent();
  const bool is_renumbered = box.extras().ordinal != ordinal;
  if (is_renumbered) box.mutable_extras().ordinal = ordinal;
  box.needs_building |= is_new || is_renumbered;
  update(box);
  return BoxRef(&box);
}

void BoxBuilder::build(Box& box) {
  dom::Element& element = *box.element();
  classify(box, ElementData::of(element).style(Pseudo::none));
  apply_element(box);
  std::vector<BoxRef> children;
  if (set_up_replaced(box, resources_, children)) {
    box.hides_descendants = true;
    box.has_counters |= element.first_element_child() != nullptr;
    if (GraphicsRoot* root = GraphicsRoot::of(box)) gather_islands(*root, children);
  } else {
    if (box.style->display == Display::list_item) add_marker(box, children);
    gather_children(box, element, children);
    // An empty editor has a line for its caret.
    if (children.empty() && box.kind == Box::Kind::block && dom::is_editing_host(element))
      children.push_back(make_text_box("\u200B", box.style));
  }
  arrange_children(box, std::move(children));
  fit_to_parent(box);
  if (box.is_fragmented()) box.drop_state();
}

void BoxBuilder::gather_islands(GraphicsRoot& root, std::vector<BoxRef>& children) {
  for (dom::Element* island : root.rebuild()) {
    children.push_back(take_box(*island, 0));
    children.back()->role = Box::Role::block_level;
  }
}

// `element` is the box's own, or a descendant with `display: contents`.
void BoxBuilder::gather_children(Box& box, dom::Element& element, std::vector<BoxRef>& children) {
  add_pseudo_box(element, Pseudo::before, children);
  const style::StyleRef& own_style = ElementData::of(element).style(Pseudo::none);
  const bool shows_only_summary = element.is_html("details"_name) && !element.has_attribute("open"_name);
  box.has_counters |= shows_only_summary;
  std::optional<ListCounter> counter;
  for (dom::Node* node = dom::flat_first_child(element); node != nullptr;
       node = dom::flat_next_sibling(*node)) {
    dom::Element* child = node->as_element();
    if (shows_only_summary && (child == nullptr || !child->is_html("summary"_name))) continue;
    if (node->is_text()) {
      auto& text = static_cast<dom::Text&>(*node);
      if (!shows_nothing(text.data(), *own_style, box, children))
        children.push_back(make_text_box(text, own_style));
    }
    const style::ComputedStyle* style = child == nullptr ? nullptr : style::style_of(*child);
    if (style == nullptr || is_lifted_to_top_layer(*child)) continue;
    if (style->display == Display::contents) {
      ElementData& data = ElementData::of(*child);
      data.layout.reset();
      data.needs_layout = data.descendant_needs_layout = false;
      box.hides_descendants = box.has_counters = true;
      gather_children(box, *child, children);
      continue;
    }
    if (style->display == Display::list_item && !counter) counter.emplace(element);
    const int ordinal = style->display == Display::list_item ? counter->take(*child) : 0;
    children.push_back(take_box(*child, is_numbered(*style) ? ordinal : 0));
  }
  add_pseudo_box(element, Pseudo::after, children);
}

void BoxBuilder::add_pseudo_box(dom::Element& element, Pseudo pseudo, std::vector<BoxRef>& children) const {
  const style::StyleRef& style = ElementData::of(element).style(pseudo);
  if (!style) return;
  Box& box = *children.emplace_back(new Box(&element));
  box.is_generated = true;
  box.is_after = pseudo == Pseudo::after;
  take_document_mode(box, element.document());
  classify(box, style);
  std::vector<BoxRef> contents;
  if (std::string text = generated_.text_of(element, pseudo); !text.empty())
    contents.push_back(make_text_box(std::move(text), style));
  add_content_images(box, resources_, contents);
  arrange_children(box, std::move(contents));
}

}  // namespace bulkhead::layout
