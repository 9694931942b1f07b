// A stretch of a tree, which stays true as the tree changes: https://dom.spec.whatwg.org/#interface-range
#pragma once

#include <compare>
#include <cstdint>
#include <string>

#include "renderer-process/dom/document.h"
#include "renderer-process/dom/tree_cursor.h"

namespace bulkhead::dom {

// A gap between two children of a node, or between two UTF-16 code units of its text.
struct BoundaryPoint {
  // These throw if there is no such point.
  static BoundaryPoint checked(Node& node, std::uint32_t offset);
  static BoundaryPoint before(Node& node);
  static BoundaryPoint after(Node& node);

  static BoundaryPoint end_of(Node& node);

  bool operator==(const BoundaryPoint&) const = default;

  // Both must be in one tree.
  std::strong_ordering operator<=>(const BoundaryPoint& other) const;

  Node* node;
  std::uint32_t offset;
};

class Range final : public js::Cell, private TreeCursor {
 public:
  BULKHEAD_INTERFACE("Range", nullptr)

  Range(BoundaryPoint start, BoundaryPoint end) : start_(start), end_(end) {}

  void trace(js::Tracer& tracer) const override;

  BoundaryPoint start() const { return start_; }
  BoundaryPoint end() const { return end_; }
  bool is_collapsed() const { return start_ == end_; }
  Node& common_ancestor() const;
  bool shares_tree_with(Node& node) const { return &start_.node->root() == &node.root(); }

  // The other end follows if it would be on the wrong side, or in another tree.
  void set_start(BoundaryPoint point);
  void set_end(BoundaryPoint point);
  void set(BoundaryPoint start, BoundaryPoint end);

  std::string text() const;

  // These are in range_contents.cpp.
  js::Root<DocumentFragment> clone_contents() const;
  js::Root<DocumentFragment> extract_contents();
  void insert(Node& node);
  void surround_with(Node& parent);

 private:
  void follow_insertion(Node& node) override;
  void follow_removal(Node& node) override;
  void follow_replacement(Node& node, const TextReplacement& replacement) override;
  void follow_split(Node& node, std::uint32_t offset, Node& rest) override;

  BoundaryPoint start_;
  BoundaryPoint end_;
};

// Null past the end.
Node* child_at(const Node& parent, std::uint32_t index);

}  // namespace bulkhead::dom
