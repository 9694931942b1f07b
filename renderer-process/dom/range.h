// A stretch of a tree, which stays true as the tree changes: https://dom.spec.whatwg.org/#interface-range
#pragma once

#include <compare>
#include <cstdint>
#include <functional>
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

  // Both points must be in the same tree.
  std::strong_ordering operator<=>(const BoundaryPoint& other) const;

  Node* node;
  std::uint32_t offset;
};

class AbstractRange : public js::Cell {
 public:
  BULKHEAD_INTERFACE("AbstractRange", nullptr)

  virtual BoundaryPoint start() const = 0;
  virtual BoundaryPoint end() const = 0;
  bool is_collapsed() const { return start() == end(); }
};

// Its points stay as they were given, whatever happens to the tree.
class StaticRange final : public AbstractRange {
 public:
  BULKHEAD_INTERFACE("StaticRange", &AbstractRange::own_interface)

  StaticRange(BoundaryPoint start, BoundaryPoint end) : start_(start), end_(end) {}

  void trace(js::Tracer& tracer) const override;
  BoundaryPoint start() const override { return start_; }
  BoundaryPoint end() const override { return end_; }

 private:
  BoundaryPoint start_;
  BoundaryPoint end_;
};

class Range final : public AbstractRange, private TreeCursor {
 public:
  BULKHEAD_INTERFACE("Range", &AbstractRange::own_interface)

  Range(BoundaryPoint start, BoundaryPoint end) { set(start, end); }

  void trace(js::Tracer& tracer) const override;
  BoundaryPoint start() const override { return start_.resolve(); }
  BoundaryPoint end() const override { return end_.resolve(); }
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

  // For the Selection that holds this range. It is called whenever an end moves, and must run no script.
  std::function<void()> on_change;

 private:
  // A point among children is kept as the child before it. Then no insertion moves it, and nor does the
  // removal of any other child.
  struct LivePoint {
    static LivePoint from(const BoundaryPoint& point);
    BoundaryPoint resolve() const;

    Node* node = nullptr;
    Node* child_before = nullptr;
    std::uint32_t text_offset = 0;
  };

  void update_anchors();
  void follow_removal(Node& node) override;
  void follow_replacement(Node& node, const TextReplacement& replacement) override;
  void follow_split(Node& node, std::uint32_t offset, Node& rest) override;
  void follow_merge(Node& node, std::uint32_t offset) override;

  LivePoint start_;
  LivePoint end_;
};

}  // namespace bulkhead::dom
