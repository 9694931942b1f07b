// The nodes below a root that match a query, kept true as the tree changes. This is the cache behind every
// live collection, and it makes a change cost in proportion to its size: an unrelated change leaves the list
// alone, and a related one edits it. A list that is edited much more than it is read stops tracking changes,
// and searches again when it is next read.
//
// The list is not traced. Its user keeps the root alive, and a node that has left the root's tree is never
// read.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "renderer-process/dom/name.h"

namespace bulkhead::dom {

class Element;
class Node;

// Equal queries on one root share a list.
struct NodeQuery {
  static constexpr unsigned kAnyDepth = std::numeric_limits<unsigned>::max();

  bool operator==(const NodeQuery&) const = default;

  // The test may depend only on the element's name, on its ancestors up to the root, and on `attributes`. If
  // there is no test, every node matches, text included.
  bool (*matches)(const Element& element, const Node& root, const NodeQuery& query) = nullptr;
  std::array<Name, 2> arguments;
  std::array<Name, 3> attributes;
  unsigned depth = kAnyDepth;  // A depth of 1 means children only.

  // Sorts the nodes ahead of tree order, such as a table's rows by their section.
  int (*rank)(const Node& node) = nullptr;

  // For a query that may depend on more than `matches` is allowed to see. Unless this returns null, the list
  // is the result of searching the returned node's descendants, again after every change to any tree.
  Node* (*untracked_scope)(Node& root) = nullptr;
};

class LiveNodes : public std::enable_shared_from_this<LiveNodes> {
 public:
  static std::shared_ptr<LiveNodes> of(Node& root, const NodeQuery& query);

  // The tree calls these as it changes.
  static void node_was_inserted(Node& node);
  static void node_will_be_removed(Node& node);
  static void attribute_will_change(Element& element, const Name& name);
  static void attribute_did_change(Element& element, const Name& name);

  // The nodes that all the lists of this thread have looked at. Tests bound it.
  static std::uint64_t nodes_visited();

  LiveNodes(Node& root, NodeQuery query) : root_(root), query_(std::move(query)) {}
  LiveNodes(const LiveNodes&) = delete;
  ~LiveNodes();

  // The span lasts until the tree changes.
  std::span<Node* const> nodes();
  Node* item(std::size_t index);  // Null past the end.
  std::optional<std::size_t> index_of(const Node& node);

  // The elements whose id is `name`, and the HTML elements whose `name` attribute is.
  struct Named {
    Element* first = nullptr;
    std::size_t count = 0;
  };
  Named find_named(const Name& name);

 private:
  static void for_each_covering(Node& node, const auto& visit);

  std::span<Node*> cached() { return std::span(nodes_).subspan(first_); }
  Node* untracked_scope() const;
  bool matches(const Node& node) const;
  Node* next_in_scope(const Node& node, const Node& top, unsigned& depth, bool skip_children = false) const;
  std::vector<Node*> matches_within(Node& top, unsigned depth);
  void search(Node& scope);
  void start_tracking();
  void stop_tracking();
  bool spend(std::size_t work);

  std::optional<std::size_t> find_near_hint(const Node& node, std::size_t& steps);
  void insert(std::span<Node* const> added, const Node& after, unsigned depth, bool skip_children);
  void erase(std::span<Node* const> removed);
  void forget_lookups();

  Node& root_;
  const NodeQuery query_;
  std::vector<Node*> nodes_;
  std::size_t first_ = 0;  // The slots before it are unused, which makes edits at the front cheap.
  std::size_t hint_ = 0;   // The index last read or edited.

  bool is_tracking_ = false;
  bool is_counted_as_deep_ = false;
  bool is_in_tree_order_ = true;
  bool matched_before_change_ = false;
  std::uint64_t version_ = 0;    // The tree_version at which a list that is not tracking was true.
  std::size_t search_cost_ = 0;  // About the number of nodes that a new search would visit.
  std::size_t work_since_read_ = 0;

  // Both are made on demand, and dropped at the next edit.
  std::size_t scanned_since_edit_ = 0;
  std::unique_ptr<std::unordered_map<const Node*, std::uint32_t>> indices_;
  std::unique_ptr<std::unordered_map<Name, Named>> named_;
};

// The place of a node among its parent's children. These stay cheap where there are thousands.
std::uint32_t index_among_siblings(const Node& node);
Node* child_at(const Node& parent, std::uint32_t index);  // Null past the end.

}  // namespace bulkhead::dom
