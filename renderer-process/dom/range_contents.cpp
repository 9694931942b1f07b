// Copying, taking and adding to what is in a Range: https://dom.spec.whatwg.org/#concept-range-extract

#include "renderer-process/dom/character_data.h"
#include "renderer-process/dom/live_nodes.h"
#include "renderer-process/dom/mutation_observer.h"
#include "renderer-process/dom/range.h"
#include "renderer-process/dom/tree_mutation.h"
#include "renderer-process/dom/utf16.h"
#include "renderer-process/js/exception.h"

namespace bulkhead::dom {
namespace {

// What the range holds of one node: some of its text, or a run of whole children.
struct Slice {
  js::Root<Node> node;
  RootedNodes children;
  std::uint32_t text_offset = 0;
  std::uint32_t text_length = 0;
};

Slice slice_of_children(Node& parent, Node* first, const Node* end) {
  Slice slice{parent};
  for (Node* child = first; child != end; child = child->next_sibling()) {
    if (child->type() == Node::Type::doctype)
      throw js::dom_exception("HierarchyRequestError", "the range holds a doctype");
    slice.children.emplace_back(child);
  }
  return slice;
}

Slice slice_between(Node& node, std::uint32_t from, std::uint32_t to) {
  if (js::as<CharacterData>(&node) != nullptr)
    return {.node = node, .text_offset = from, .text_length = to - from};
  return slice_of_children(node, child_at(node, from), child_at(node, to));
}

// The nodes that one end of the range cuts through, from that end up to a child of `common`.
std::vector<Slice> slices_cut_by(const BoundaryPoint& point, const Node& common, bool is_start) {
  if (point.node == &common) return {};
  std::vector<Slice> slices{is_start ? slice_between(*point.node, point.offset, kToTheEnd)
                                     : slice_between(*point.node, 0, point.offset)};
  for (Node* child = point.node; child->parent() != &common; child = child->parent()) {
    Node& parent = *child->parent();
    slices.push_back(is_start ? slice_of_children(parent, child->next_sibling(), nullptr)
                              : slice_of_children(parent, parent.first_child(), child));
  }
  return slices;
}

// Everything is listed before anything changes.
class RangeContents {
 public:
  RangeContents(const Range& range, bool removes)
      : common_(range.common_ancestor()),
        start_side_(slices_cut_by(range.start(), *common_, true)),
        end_side_(slices_cut_by(range.end(), *common_, false)),
        middle_(slice_between(
            *common_,
            start_side_.empty() ? range.start().offset
                                : BoundaryPoint::after(*start_side_.back().node).offset,
            end_side_.empty() ? range.end().offset : BoundaryPoint::before(*end_side_.back().node).offset)),
        removes_(removes) {}

  // The outermost node that the start cuts through, if any.
  Node* first_cut_node() const { return start_side_.empty() ? nullptr : start_side_.back().node.get(); }

  js::Root<DocumentFragment> take() const {
    js::Root<DocumentFragment> fragment = js::make<DocumentFragment>(common_->document());
    if (middle_.text_length > 0) append_child(*fragment, *copy_of(middle_));
    take_side(start_side_, true, *fragment);
    take_children(middle_, *fragment);
    take_side(end_side_, false, *fragment);
    return fragment;
  }

 private:
  // The copies are made in tree order, which is the order in which custom elements are then constructed.
  void take_side(const std::vector<Slice>& slices, bool is_start, Node& fragment) const {
    RootedNodes copies(slices.size());
    for (std::size_t at = slices.size(); at-- > 0;) {
      copies[at] = copy_of(slices[at]);
      if (!is_start) take_children(slices[at], *copies[at]);
    }
    for (std::size_t at = 0; at < slices.size(); ++at) {
      if (is_start) take_children(slices[at], *copies[at]);
      append_child(at + 1 < slices.size() ? *copies[at + 1] : fragment, *copies[at]);
    }
  }

  // Without its children.
  js::Root<Node> copy_of(const Slice& slice) const {
    js::Root<Node> copy = slice.node->shallow_clone(slice.node->document());
    if (auto* data = js::as<CharacterData>(slice.node.get())) {
      static_cast<CharacterData&>(*copy).set_data(data->substring(slice.text_offset, slice.text_length));
      if (removes_) data->replace_data(slice.text_offset, slice.text_length, "");
    }
    return copy;
  }

  void take_children(const Slice& slice, Node& parent) const {
    for (const js::Root<Node>& child : slice.children) {
      append_child(parent, removes_ ? *child : *clone(*child, child->document(), true));
    }
  }

  js::Root<Node> common_;
  std::vector<Slice> start_side_;
  std::vector<Slice> end_side_;
  Slice middle_;
  bool removes_;
};

}  // namespace

js::Root<DocumentFragment> Range::clone_contents() const {
  return RangeContents(*this, false).take();
}

js::Root<DocumentFragment> Range::extract_contents() {
  const RangeContents contents(*this, true);
  js::Root<DocumentFragment> fragment = contents.take();
  Node* cut = contents.first_cut_node();
  const BoundaryPoint gap = cut != nullptr && cut->parent() != nullptr ? BoundaryPoint::after(*cut) : start();
  set(gap, gap);
  return fragment;
}

// https://dom.spec.whatwg.org/#concept-range-insert
void Range::insert(Node& node) {
  auto* text = js::as<Text>(start_.node);
  const js::Root<Node> parent = text != nullptr ? text->parent() : start_.node;
  if (!parent || start_.node == &node)
    throw js::dom_exception("HierarchyRequestError", "the node cannot be inserted at the range's start");
  js::Root<Node> next = text != nullptr ? text : child_at(*parent, start().offset);
  check_can_insert(*parent, node, next.get());
  if (text != nullptr) next = text->split(start().offset);
  if (next.get() == &node) next = node.next_sibling();
  insert_before(*parent, node, next.get());
  if (is_collapsed()) set_end(next ? BoundaryPoint::before(*next) : BoundaryPoint::end_of(*parent));
}

void Range::surround_with(Node& parent) {
  const auto container_of = [](Node* node) { return node->is_text() ? node->parent() : node; };
  if (container_of(start_.node) != container_of(end_.node))
    throw js::dom_exception("InvalidStateError", "the range holds only part of an element");
  if (parent.type() == Node::Type::document || parent.type() == Node::Type::doctype ||
      parent.type() == Node::Type::fragment)
    throw js::dom_exception("InvalidNodeTypeError", "this kind of node cannot surround a range");
  const js::Root<DocumentFragment> contents = extract_contents();
  if (parent.first_child() != nullptr) replace_children(parent, nullptr);
  insert(parent);
  append_child(parent, *contents);
  set(BoundaryPoint::before(parent), BoundaryPoint::after(parent));
}

}  // namespace bulkhead::dom
