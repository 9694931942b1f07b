#include "renderer-process/dom/range.h"

#include "renderer-process/dom/character_data.h"
#include "renderer-process/dom/utf16.h"
#include "renderer-process/js/exception.h"

namespace bulkhead::dom {
namespace {

std::uint32_t index_among_siblings(const Node& node) {
  std::uint32_t index = 0;
  for (const Node* earlier = node.previous_sibling(); earlier != nullptr;
       earlier = earlier->previous_sibling()) {
    ++index;
  }
  return index;
}

// The offsets that lead from the root to the point. A gap sorts before all that is inside the child after it.
std::vector<std::uint32_t> address_of(const BoundaryPoint& point) {
  std::vector<std::uint32_t> address{point.offset};
  for (const Node* node = point.node; node->parent() != nullptr; node = node->parent()) {
    address.push_back(index_among_siblings(*node));
  }
  std::ranges::reverse(address);
  return address;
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

Node* child_at(const Node& parent, std::uint32_t index) {
  Node* child = parent.first_child();
  for (; child != nullptr && index > 0; --index) {
    child = child->next_sibling();
  }
  return child;
}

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
  return node == other.node ? offset <=> other.offset : address_of(*this) <=> address_of(other);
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
  set(point, shares_tree_with(*point.node) && point <= end_ ? end_ : point);
}

void Range::set_end(BoundaryPoint point) {
  set(shares_tree_with(*point.node) && start_ <= point ? start_ : point, point);
}

void Range::set(BoundaryPoint start, BoundaryPoint end) {
  start_ = start;
  end_ = end;
}

std::string Range::text() const {
  const auto* first = js::as<Text>(start_.node);
  if (start_.node == end_.node && start_.node->first_child() == nullptr)
    return first == nullptr ? "" : first->substring(start_.offset, end_.offset - start_.offset);
  std::string text = first == nullptr ? "" : first->substring(start_.offset, kToTheEnd);
  const Node& root = start_.node->root();
  const Node* stop = node_after(end_);
  for (const Node* node = node_after(start_); node != stop; node = node->next_within(root)) {
    if (const auto* piece = js::as<Text>(node))
      text += node == end_.node ? piece->substring(0, end_.offset) : piece->data();
  }
  return text;
}

void Range::follow_insertion(Node& node) {
  for (BoundaryPoint* point : {&start_, &end_}) {
    if (point->node == node.parent() && node.next_sibling() != nullptr &&
        point->offset > index_among_siblings(node))
      ++point->offset;
  }
}

void Range::follow_removal(Node& node) {
  for (BoundaryPoint* point : {&start_, &end_}) {
    if (point->node == node.parent()) {
      if (point->offset > index_among_siblings(node)) --point->offset;
    } else if (node.contains(point->node)) {
      *point = BoundaryPoint::before(node);
    }
  }
}

void Range::follow_replacement(Node& node, const TextReplacement& replacement) {
  for (BoundaryPoint* point : {&start_, &end_}) {
    if (point->node != &node || point->offset <= replacement.offset) continue;
    const bool is_in_removed_text = point->offset - replacement.offset <= replacement.removed;
    point->offset =
        is_in_removed_text ? replacement.offset : point->offset - replacement.removed + replacement.added;
  }
}

void Range::follow_split(Node& node, std::uint32_t offset, Node& rest) {
  for (BoundaryPoint* point : {&start_, &end_}) {
    if (point->node == &node && point->offset > offset) {
      *point = {&rest, point->offset - offset};
    } else if (point->node == rest.parent() && *point == BoundaryPoint::before(rest)) {
      ++point->offset;
    }
  }
}

}  // namespace bulkhead::dom
