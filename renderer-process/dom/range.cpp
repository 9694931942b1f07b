#include "renderer-process/dom/range.h"

#include "renderer-process/dom/character_data.h"
#include "renderer-process/dom/live_nodes.h"
#include "renderer-process/dom/utf16.h"
#include "renderer-process/js/exception.h"

namespace bulkhead::dom {
namespace {

// Whether `point` is before `other`, given that the node of `point` precedes that of `other`.
bool is_before_later_node(const BoundaryPoint& point, const BoundaryPoint& other) {
  const Node* child = other.node;
  while (child != nullptr && child->parent() != point.node) {
    child = child->parent();
  }
  return child == nullptr || point.offset <= index_among_siblings(*child);
}

// The first node, in tree order, that starts after the point.
Node* node_after(const BoundaryPoint& point) {
  if (Node* child = child_at(*point.node, point.offset)) return child;
  const Node* node = point.node;
  while (node != nullptr && node->next_sibling() == nullptr) {
    node = node->parent();
  }
  return node == nullptr ? nullptr : node->next_sibling();
}

}  // namespace

BoundaryPoint BoundaryPoint::checked(Node& node, std::uint32_t offset) {
  if (node.type() == Node::Type::doctype)
    throw js::dom_exception("InvalidNodeTypeError", "the node is a doctype");
  if (offset > end_of(node).offset) throw js::dom_exception("IndexSizeError", "the offset is past the end");
  return {&node, offset};
}

BoundaryPoint BoundaryPoint::before(Node& node) {
  if (node.parent() == nullptr) throw js::dom_exception("InvalidNodeTypeError", "the node has no parent");
  return {node.parent(), index_among_siblings(node)};
}

BoundaryPoint BoundaryPoint::after(Node& node) {
  return {node.parent(), before(node).offset + 1};
}

BoundaryPoint BoundaryPoint::end_of(Node& node) {
  if (const auto* data = js::as<CharacterData>(&node)) return {&node, data->length()};
  return node.last_child() == nullptr ? BoundaryPoint{&node, 0} : after(*node.last_child());
}

std::strong_ordering BoundaryPoint::operator<=>(const BoundaryPoint& other) const {
  if (node == other.node) return offset <=> other.offset;
  const bool is_before =
      node->precedes(*other.node) ? is_before_later_node(*this, other) : !is_before_later_node(other, *this);
  return is_before ? std::strong_ordering::less : std::strong_ordering::greater;
}

void StaticRange::trace(js::Tracer& tracer) const {
  tracer(start_.node);
  tracer(end_.node);
}

Range::LivePoint Range::LivePoint::from(const BoundaryPoint& point) {
  if (!point.node->is_container()) return {point.node, nullptr, point.offset};
  return {point.node, point.offset == 0 ? nullptr : child_at(*point.node, point.offset - 1)};
}

BoundaryPoint Range::LivePoint::resolve() const {
  return {node, child_before != nullptr ? index_among_siblings(*child_before) + 1 : text_offset};
}

void Range::trace(js::Tracer& tracer) const {
  tracer(start_.node);
  tracer(end_.node);
}

Node& Range::common_ancestor() const {
  Node* ancestor = start_.node;
  while (!ancestor->contains(end_.node)) {
    ancestor = ancestor->parent();
  }
  return *ancestor;
}

void Range::set_start(BoundaryPoint point) {
  set(point, shares_tree_with(*point.node) && point <= end() ? end() : point);
}

void Range::set_end(BoundaryPoint point) {
  set(shares_tree_with(*point.node) && start() <= point ? start() : point, point);
}

void Range::set(BoundaryPoint start, BoundaryPoint end) {
  start_ = LivePoint::from(start);
  end_ = LivePoint::from(end);
  update_anchors();
}

void Range::update_anchors() {
  const auto anchor_of = [](const LivePoint& point) {
    return point.child_before != nullptr ? point.child_before : point.node;
  };
  anchor_to(anchor_of(start_), anchor_of(end_));
  if (on_change) on_change();
}

std::string Range::text() const {
  const auto* first = js::as<Text>(start_.node);
  if (start_.node == end_.node && start_.node->first_child() == nullptr)
    return first == nullptr ? ""
                            : first->substring(start_.text_offset, end_.text_offset - start_.text_offset);
  std::string text = first == nullptr ? "" : first->substring(start_.text_offset, kToTheEnd);
  const Node& root = start_.node->root();
  const Node* stop = node_after(end());
  for (const Node* node = node_after(start()); node != stop; node = node->next_within(root)) {
    if (const auto* piece = js::as<Text>(node))
      append_wtf8(text, piece->substring(0, node == end_.node ? end_.text_offset : kToTheEnd));
  }
  return text;
}

void Range::follow_removal(Node& node) {
  for (LivePoint* point : {&start_, &end_}) {
    if (point->child_before == &node || node.contains(point->node))
      *point = {node.parent(), node.previous_sibling()};
  }
  update_anchors();
}

void Range::follow_replacement(Node& node, const TextReplacement& replacement) {
  for (LivePoint* point : {&start_, &end_}) {
    std::uint32_t& offset = point->text_offset;
    if (point->node != &node || offset <= replacement.offset) continue;
    const bool is_in_removed_text = offset - replacement.offset <= replacement.removed;
    offset = is_in_removed_text ? replacement.offset : offset - replacement.removed + replacement.added;
    if (on_change) on_change();
  }
}

void Range::follow_split(Node& node, std::uint32_t offset, Node& rest) {
  for (LivePoint* point : {&start_, &end_}) {
    if (point->node == &node && point->text_offset > offset) {
      *point = {&rest, nullptr, point->text_offset - offset};
    } else if (point->child_before == &node && node.next_sibling() == &rest) {
      point->child_before = &rest;
    }
  }
  update_anchors();
}

void Range::follow_merge(Node& node, std::uint32_t offset) {
  for (LivePoint* point : {&start_, &end_}) {
    if (point->node == &node || point->child_before == node.previous_sibling())
      *point = {node.previous_sibling(), nullptr, offset + point->text_offset};
  }
  update_anchors();
}

}  // namespace bulkhead::dom
