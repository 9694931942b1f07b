#include "renderer-process/dom/live_nodes.h"

#include <algorithm>

#include "renderer-process/dom/document.h"
#include "renderer-process/dom/element.h"
#include "renderer-process/dom/rare_data.h"

namespace bulkhead::dom {
namespace {

// Each list that tracks a root adds to the cost of every change below it. Pages use a handful at a time.
constexpr std::size_t kMostTrackedPerRoot = 32;

// Work this small is not worth a cache, nor giving one up.
constexpr std::size_t kCheapWork = 32;

// Comparing or moving this many adjacent pointers costs about as much as visiting one node.
constexpr std::size_t kPointersPerVisit = 16;

thread_local std::uint64_t visits = 0;

// While there are none, a change need not walk up through its ancestors to look for them.
thread_local std::size_t deep_lists_below_documents = 0;

bool is_deep_below_document(const NodeQuery& query, const Node& root) {
  return query.depth > 1 && root.type() != Node::Type::document;
}

bool names_elements(const Name& attribute) {
  return attribute == "id"_name || attribute == "name"_name;
}

std::shared_ptr<LiveNodes> child_list_of(const Node& parent) {
  return LiveNodes::of(const_cast<Node&>(parent), {.depth = 1});
}

}  // namespace

std::shared_ptr<LiveNodes> LiveNodes::of(Node& root, const NodeQuery& query) {
  if (const Node::RareData* data = root.rare_data_if_any()) {
    for (const std::shared_ptr<LiveNodes>& list : data->tracking_lists) {
      if (list->query_ == query) return list;
    }
  }
  return std::make_shared<LiveNodes>(root, query);
}

std::uint64_t LiveNodes::nodes_visited() {
  return visits;
}

// A list that is tracking dies with its root, which it must no longer touch.
LiveNodes::~LiveNodes() {
  if (is_counted_as_deep_) --deep_lists_below_documents;
}

// Calls `visit` with each tracking list whose scope includes `node`, and the node's depth below its root.
void LiveNodes::for_each_covering(Node& node, const auto& visit) {
  const auto visit_lists_of = [&](const Node& root, unsigned depth) {
    const Node::RareData* data = root.rare_data_if_any();
    // Backwards, since a list may stop tracking.
    for (std::size_t i = data == nullptr ? 0 : data->tracking_lists.size(); i-- > 0;) {
      const std::shared_ptr<LiveNodes> list = data->tracking_lists[i];
      if (list->untracked_scope() != nullptr) {
        list->stop_tracking();
      } else if (depth <= list->query_.depth) {
        visit(*list, depth);
      }
    }
  };
  unsigned depth = 1;
  for (const Node* above = node.parent(); above != nullptr; above = above->parent(), ++depth) {
    visit_lists_of(*above, depth);
    if (deep_lists_below_documents > 0) continue;
    // A document's lists cover either its children or all of it, so the exact depth does not matter.
    if (above->is_connected() && above != &above->document()) visit_lists_of(above->document(), 2);
    break;
  }
}

void LiveNodes::node_was_inserted(Node& node) {
  for_each_covering(node, [&](LiveNodes& list, unsigned depth) {
    const std::size_t work_before = list.work_since_read_;
    const std::vector<Node*> added = list.matches_within(node, depth);
    list.search_cost_ += list.work_since_read_ - work_before;
    if (!added.empty()) list.insert(added, node, depth, true);
    list.spend(0);
  });
}

void LiveNodes::node_will_be_removed(Node& node) {
  for_each_covering(node, [&](LiveNodes& list, unsigned depth) {
    const std::size_t work_before = list.work_since_read_;
    const std::vector<Node*> removed = list.matches_within(node, depth);
    list.search_cost_ -= std::min(list.search_cost_, list.work_since_read_ - work_before);
    if (!removed.empty()) list.erase(removed);
    list.spend(0);
  });
}

void LiveNodes::attribute_will_change(Element& element, const Name& name) {
  for_each_covering(element, [&](LiveNodes& list, unsigned /*depth*/) {
    if (std::ranges::count(list.query_.attributes, name) > 0)
      list.matched_before_change_ = list.matches(element);
  });
}

void LiveNodes::attribute_did_change(Element& element, const Name& name) {
  for_each_covering(element, [&](LiveNodes& list, unsigned depth) {
    if (names_elements(name)) list.named_.reset();
    if (std::ranges::count(list.query_.attributes, name) == 0 || !list.spend(1)) return;
    const std::array<Node*, 1> changed{&element};
    const bool is_match = list.matches(element);
    if (is_match && !list.matched_before_change_) list.insert(changed, element, depth, false);
    if (!is_match && list.matched_before_change_) list.erase(changed);
  });
}

std::span<Node* const> LiveNodes::nodes() {
  work_since_read_ = 0;
  Node* scope = untracked_scope();
  if (scope != nullptr) stop_tracking();
  if (is_tracking_ || version_ == tree_version) return cached();
  search(scope != nullptr ? *scope : root_);
  if (scope == nullptr) start_tracking();
  return cached();
}

Node* LiveNodes::item(std::size_t index) {
  const std::span<Node* const> all = nodes();
  return index < all.size() ? all[hint_ = index] : nullptr;
}

std::optional<std::size_t> LiveNodes::index_of(const Node& node) {
  const std::span<Node* const> all = nodes();
  // Scans from the hint suit a loop over the nodes. Once they have cost as much as a map would, it takes
  // over.
  if (!indices_ && scanned_since_edit_ <= kPointersPerVisit * all.size()) {
    std::size_t steps = 0;
    const std::optional<std::size_t> index = find_near_hint(node, steps);
    scanned_since_edit_ += steps;
    visits += steps / kPointersPerVisit;
    return index;
  }
  if (!indices_) {
    indices_ = std::make_unique<std::unordered_map<const Node*, std::uint32_t>>(all.size());
    for (std::size_t i = 0; i < all.size(); ++i, ++visits) {
      indices_->emplace(all[i], i);
    }
  }
  const auto found = indices_->find(&node);
  return found == indices_->end() ? std::nullopt : std::optional<std::size_t>(found->second);
}

LiveNodes::Named LiveNodes::find_named(const Name& name) {
  const std::span<Node* const> all = nodes();
  if (!named_) {
    named_ = std::make_unique<std::unordered_map<Name, Named>>();
    const auto add = [&](const Name& key, Element& element) {
      if (!key.empty()) ++named_->try_emplace(key, Named{&element}).first->second.count;
    };
    for (Node* node : all) {
      Element& element = *node->as_element();
      add(element.id(), element);
      const Name* own_name = element.is_html() ? element.attribute("name"_name) : nullptr;
      if (own_name != nullptr && *own_name != element.id()) add(*own_name, element);
    }
    visits += all.size();
  }
  const auto found = named_->find(name);
  return found == named_->end() ? Named() : found->second;
}

Node* LiveNodes::untracked_scope() const {
  return query_.untracked_scope != nullptr ? query_.untracked_scope(root_) : nullptr;
}

bool LiveNodes::matches(const Node& node) const {
  if (query_.matches == nullptr) return true;
  return node.as_element() != nullptr && query_.matches(*node.as_element(), root_, query_);
}

// The next node in tree order within `top` that is not too deep. `depth` follows it.
Node* LiveNodes::next_in_scope(const Node& node, const Node& top, unsigned& depth, bool skip_children) const {
  ++visits;
  if (!skip_children && depth < query_.depth && node.first_child() != nullptr) {
    ++depth;
    return node.first_child();
  }
  for (const Node* at = &node; at != &top; at = at->parent(), --depth) {
    if (at->next_sibling() != nullptr) return at->next_sibling();
  }
  return nullptr;
}

// `top` counts, unless its depth is zero.
std::vector<Node*> LiveNodes::matches_within(Node& top, unsigned depth) {
  std::vector<Node*> found;
  for (Node* node = &top; node != nullptr; node = next_in_scope(*node, top, depth)) {
    if (depth > 0 && matches(*node)) found.push_back(node);
    ++work_since_read_;
  }
  return found;
}

void LiveNodes::search(Node& scope) {
  nodes_ = matches_within(scope, 0);
  search_cost_ = std::exchange(work_since_read_, 0);
  first_ = hint_ = 0;
  version_ = tree_version;
  forget_lookups();
  const auto rank = [&](const Node* node) { return query_.rank(*node); };
  is_in_tree_order_ = query_.rank == nullptr || std::ranges::is_sorted(nodes_, {}, rank);
  if (!is_in_tree_order_) std::ranges::stable_sort(nodes_, {}, rank);
}

void LiveNodes::start_tracking() {
  std::vector<std::shared_ptr<LiveNodes>>& lists = root_.rare_data().tracking_lists;
  if (lists.size() == kMostTrackedPerRoot) {
    const std::shared_ptr<LiveNodes> oldest = lists.front();
    oldest->stop_tracking();
    oldest->version_ = tree_version;
  }
  lists.push_back(shared_from_this());
  is_tracking_ = true;
  is_counted_as_deep_ = is_deep_below_document(query_, root_);
  if (is_counted_as_deep_) ++deep_lists_below_documents;
}

// The caller holds a reference to this list.
void LiveNodes::stop_tracking() {
  if (!std::exchange(is_tracking_, false)) return;
  if (std::exchange(is_counted_as_deep_, false)) --deep_lists_below_documents;
  version_ = 0;
  std::erase(root_.rare_data().tracking_lists, shared_from_this());
}

// Gives up, and returns false, once tracking has cost more since the last read than a new search would. A
// tree that keeps growing raises that cost too, hence the half.
bool LiveNodes::spend(std::size_t work) {
  work_since_read_ += work;
  if (work_since_read_ > kCheapWork + search_cost_ / 2) stop_tracking();
  return is_tracking_;
}

// Tries the two ends, and then ever further from the hint.
std::optional<std::size_t> LiveNodes::find_near_hint(const Node& node, std::size_t& steps) {
  const std::span<Node*> all = cached();
  if (all.empty()) return std::nullopt;
  if (all.front() == &node) return 0;
  if (all.back() == &node) return all.size() - 1;
  const std::size_t start = std::min(hint_, all.size() - 1);
  for (std::size_t distance = 0; distance <= start || start + distance < all.size(); ++distance, ++steps) {
    if (start + distance < all.size() && all[start + distance] == &node) return hint_ = start + distance;
    if (distance <= start && all[start - distance] == &node) return hint_ = start - distance;
  }
  return std::nullopt;
}

// `added` go in front of the first match that follows `after` in the tree.
void LiveNodes::insert(std::span<Node* const> added, const Node& after, unsigned depth, bool skip_children) {
  if (!is_in_tree_order_) return stop_tracking();
  const Node* next = next_in_scope(after, root_, depth, skip_children);
  while (next != nullptr && !matches(*next)) {
    if (!spend(1)) return;
    next = next_in_scope(*next, root_, depth);
  }
  std::size_t steps = 0;
  const std::optional<std::size_t> index = next == nullptr ? cached().size() : find_near_hint(*next, steps);
  if (!index) return stop_tracking();

  const std::size_t moved = std::min(*index, cached().size() - *index);
  if (moved == *index && first_ >= added.size()) {
    std::ranges::copy(cached().first(*index),
                      nodes_.begin() + static_cast<std::ptrdiff_t>(first_ - added.size()));
    first_ -= added.size();
    std::ranges::copy(added, cached().subspan(*index).begin());
  } else {
    nodes_.insert(nodes_.begin() + static_cast<std::ptrdiff_t>(first_ + *index), added.begin(), added.end());
    // Room at the front makes the next insertions there cheap.
    if (moved == *index && first_ < cached().size()) {
      const std::size_t room = cached().size();
      nodes_.insert(nodes_.begin(), room, nullptr);
      first_ += room;
    }
  }
  // The ends need no hint, so an edit there leaves the hint with the node that it was at.
  if (*index == 0) hint_ += added.size();
  if (moved > 0) hint_ = *index;
  forget_lookups();
  visits += (steps + moved) / kPointersPerVisit;
  if (!spend((steps + moved) / kPointersPerVisit) || query_.rank == nullptr) return;

  const std::size_t from = *index == 0 ? 0 : *index - 1;
  const std::span<Node*> around = cached().subspan(from, std::min(added.size() + 2, cached().size() - from));
  if (!std::ranges::is_sorted(around, {}, [&](const Node* node) { return query_.rank(*node); }))
    stop_tracking();
}

// `removed` are adjacent in the tree's order.
void LiveNodes::erase(std::span<Node* const> removed) {
  std::size_t steps = 0;
  const std::optional<std::size_t> index = find_near_hint(*removed.front(), steps);
  if (!index || *index + removed.size() > cached().size() || (!is_in_tree_order_ && removed.size() > 1))
    return stop_tracking();
  const std::span<Node*> all = cached();
  const std::size_t following = all.size() - *index - removed.size();
  if (*index < following) {
    std::ranges::copy_backward(all.first(*index), all.first(*index + removed.size()).end());
    first_ += removed.size();
  } else {
    std::ranges::copy(all.last(following), all.subspan(*index).begin());
    nodes_.resize(nodes_.size() - removed.size());
  }
  // A list used as a queue would otherwise grow for ever.
  if (first_ > kCheapWork + 2 * cached().size())
    nodes_.erase(nodes_.begin(), nodes_.begin() + static_cast<std::ptrdiff_t>(std::exchange(first_, 0)));
  if (*index == 0) hint_ -= std::min(hint_, removed.size());
  if (*index > 0 && following > 0) hint_ = *index;
  forget_lookups();
  const std::size_t work = (steps + std::min(*index, following)) / kPointersPerVisit;
  visits += work;
  spend(work);
}

void LiveNodes::forget_lookups() {
  scanned_since_edit_ = 0;
  indices_.reset();
  named_.reset();
}

std::uint32_t index_among_siblings(const Node& node) {
  std::uint32_t index = 0;
  for (const Node* earlier = node.previous_sibling(); earlier != nullptr;
       earlier = earlier->previous_sibling()) {
    if (++index > kCheapWork) return *child_list_of(*node.parent())->index_of(node);
  }
  return index;
}

Node* child_at(const Node& parent, std::uint32_t index) {
  Node* child = parent.first_child();
  for (std::uint32_t i = 0; child != nullptr && i < index; ++i, child = child->next_sibling()) {
    if (i > kCheapWork) return child_list_of(parent)->item(index);
  }
  return child;
}

}  // namespace bulkhead::dom
