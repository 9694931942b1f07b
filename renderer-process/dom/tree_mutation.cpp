#include "renderer-process/dom/tree_mutation.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "renderer-process/dom/attr.h"
#include "renderer-process/dom/character_data.h"
#include "renderer-process/dom/custom_elements.h"
#include "renderer-process/dom/document.h"
#include "renderer-process/dom/element.h"
#include "renderer-process/dom/live_nodes.h"
#include "renderer-process/dom/mutation_observer.h"
#include "renderer-process/dom/rare_data.h"
#include "renderer-process/dom/shadow_root.h"
#include "renderer-process/dom/slot_element.h"
#include "renderer-process/dom/tree_cursor.h"
#include "renderer-process/js/exception.h"

namespace bulkhead::dom {

// The elements that have connection steps, among those that a change connects or disconnects.
using AffectedElements = std::vector<js::Root<Element>>;

// The pointer work, during which no script runs and nothing is collected.
class TreeLinks {
 public:
  static void link(Node& container, Node& node, Node* next, AffectedElements& connected) {
    auto& parent = static_cast<ContainerNode&>(container);
    Node* previous = next != nullptr ? next->previous_sibling_ : parent.last_child_;
    node.parent_ = &parent;
    node.previous_sibling_ = previous;
    node.next_sibling_ = next;
    (previous != nullptr ? previous->next_sibling_ : parent.first_child_) = &node;
    (next != nullptr ? next->previous_sibling_ : parent.last_child_) = &node;
    ++tree_version;
    ++parent.document().change_count;
    LiveNodes::node_was_inserted(node);
    const bool has_slot = parent.is_in_shadow_tree_ && parent.containing_shadow_root()->subtree_entered(node);
    move_subtree(node, parent.document(), parent.is_connected_, connected);
    update_components(parent, node, has_slot);
    parent.child_changed(&node);
  }

  static void unlink(Node& node, AffectedElements& disconnected) {
    TreeCursor::node_will_be_removed(node);
    if (node.is_connected_) node.document().user_targets().forget_subtree(node);
    LiveNodes::node_will_be_removed(node);
    auto& parent = static_cast<ContainerNode&>(*node.parent_);
    Node* previous = node.previous_sibling_;
    Node* next = node.next_sibling_;
    (previous != nullptr ? previous->next_sibling_ : parent.first_child_) = next;
    (next != nullptr ? next->previous_sibling_ : parent.last_child_) = previous;
    node.parent_ = node.previous_sibling_ = node.next_sibling_ = nullptr;
    ++tree_version;
    ++parent.document().change_count;
    move_subtree(node, node.document(), false, disconnected);
    const bool has_slot = parent.is_in_shadow_tree_ && parent.containing_shadow_root()->subtree_left(node);
    update_components(parent, node, has_slot);
    parent.child_changed(nullptr);
  }

  // For a parent that nothing observes or has a cursor in.
  static Node* unlink_first_silently(ContainerNode& parent) {
    Node* child = parent.first_child_;
    if (child == nullptr) return nullptr;
    parent.first_child_ = std::exchange(child->next_sibling_, nullptr);
    (parent.first_child_ != nullptr ? parent.first_child_->previous_sibling_ : parent.last_child_) = nullptr;
    child->parent_ = nullptr;
    return child;
  }

  static void move_subtree(Node& root, Document& document, bool connected, AffectedElements& affected) {
    if (root.document_ == &document && root.is_connected_ == connected) return;
    for (Node* node = &root; node != nullptr; node = next_shadow_including(*node, root)) {
      Element* element = node->as_element();
      if (node->is_shadow_root()) report_connection(static_cast<ShadowRoot&>(*node), document, connected);
      if (element != nullptr && node->is_connected_) node->document_->element_disconnected(*element);
      if (element != nullptr && node->is_connected_ != connected && element->has_connection_steps())
        affected.emplace_back(element);
      Document& old_document = *std::exchange(node->document_, &document);
      const bool changes_document = &old_document != &document;
      node->is_connected_ = connected;
      if (changes_document && node->rare_data_if_any() != nullptr) {
        for (Attr* attribute : node->rare_data().attribute_nodes) {
          static_cast<Node*>(attribute)->document_ = &document;
        }
      }
      if (element == nullptr) continue;
      if (changes_document) element->was_adopted();
      if (changes_document && element->is_custom())
        custom_element_of(*element)->adopted(old_document, document);
      if (connected) document.element_connected(*element);
    }
  }

 private:
  static void report_connection(ShadowRoot& root, const Document& document, bool connected) {
    DocumentObserver* observer = root.is_connected() != connected ? document.observer() : nullptr;
    if (observer == nullptr) return;
    connected ? observer->shadow_root_connected(root) : observer->shadow_root_disconnected(root);
  }

  // For the slots and form-associated elements that care that `child` has entered or left `parent`.
  static void update_components(Node& parent, Node& child, bool has_slot) {
    if (parent.is_shadow_host_) parent.as_element()->shadow_root()->slots().host_child_changed(child);
    if (parent.is_slot_ && parent.is_in_shadow_tree_)
      parent.containing_shadow_root()->slots().fallback_changed(static_cast<SlotElement&>(parent));
    if (has_slot) parent.containing_shadow_root()->slots().subtree_with_slots_moved(child);
    if (CustomElementRegistry* registry = parent.document_->custom_elements) registry->subtree_moved(child);
  }
};

namespace {

using Type = Node::Type;

js::Exception hierarchy_error(std::string_view message) {
  return js::dom_exception("HierarchyRequestError", message);
}

RootedNodes children_of(const Node& parent) {
  RootedNodes children;
  for (Node* child = parent.first_child(); child != nullptr; child = child->next_sibling()) {
    children.emplace_back(child);
  }
  return children;
}

RootedNodes nodes_standing_for(Node& node) {
  return node.type() == Type::fragment ? children_of(node) : RootedNodes{&node};
}

// A document holds at most a doctype and then an element, and no text. `leaving` will be gone.
void check_fits_in_document(const Node& document, Node& node, const Node* before,
                            const RootedNodes& leaving) {
  std::vector<Type> types;
  for (Node* child = document.first_child();; child = child->next_sibling()) {
    if (child == before) {
      for (const js::Root<Node>& added : nodes_standing_for(node)) {
        types.push_back(added->type());
      }
    }
    if (child == nullptr) break;
    if (std::ranges::find(leaving, child, &js::Root<Node>::get) == leaving.end())
      types.push_back(child->type());
  }
  std::erase(types, Type::comment);
  std::erase(types, Type::processing_instruction);
  if (!types.empty() && types.front() == Type::doctype) types.erase(types.begin());
  if (!types.empty() && types != std::vector{Type::element}) {
    throw hierarchy_error("a document holds one doctype, then one element, and no text");
  }
}

// https://dom.spec.whatwg.org/#concept-tree-host-including-inclusive-ancestor
bool contains_through_templates(Node& node, const Node& other) {
  if (node.first_child() == nullptr && &node.content() == &node && !node.is_shadow_host())
    return &node == &other;
  if (other.is_connected() && !node.is_connected()) return false;
  const Node* above = &other;
  while (above != nullptr && above != &node) {
    above = above->type() == Type::fragment ? static_cast<const DocumentFragment*>(above)->host()
                                            : above->parent();
  }
  return above != nullptr;
}

// https://dom.spec.whatwg.org/#concept-node-ensure-pre-insertion-validity
void check_insertion(const Node& parent, Node& node, const Node* before, const RootedNodes& leaving = {}) {
  if (!parent.is_container()) {
    throw hierarchy_error("this kind of node has no children");
  }
  if (contains_through_templates(node, parent)) throw hierarchy_error("the new child contains the parent");
  if (before != nullptr && before->parent() != &parent) {
    throw js::dom_exception("NotFoundError", "the reference node is not a child of this node");
  }
  if (node.type() == Type::document || node.type() == Type::attribute ||
      (node.type() == Type::doctype && parent.type() != Type::document)) {
    throw hierarchy_error("this kind of node cannot be inserted here");
  }
  if (parent.type() == Type::document) check_fits_in_document(parent, node, before, leaving);
}

// Only a mutation event's listener can have moved it in the meantime, in which case it stays where it is.
void unlink_from(Node& parent, Node& node, AffectedElements& disconnected) {
  if (DocumentObserver* observer = parent.document().observer()) observer->node_will_be_removed(node);
  if (node.parent() != &parent) return;
  keep_observing_removed(node);
  TreeLinks::unlink(node, disconnected);
}

void report_removal(const Node& parent, const RootedNodes& removed) {
  for (const js::Root<Node>& node : removed) {
    if (DocumentObserver* observer = parent.document().observer()) observer->node_removed(*node);
  }
}

void finish_children_change(Node& parent, const AffectedElements& disconnected,
                            const AffectedElements& connected) {
  if (DocumentObserver* observer = parent.document().observer()) observer->children_changed(parent);
  for (const js::Root<Element>& element : disconnected) {
    element->after_disconnection();
  }
  if (Element* element = parent.as_element()) element->after_children_change();
  for (const js::Root<Element>& element : connected) {
    if (element->is_connected()) element->after_connection();
  }
}

// The one operation behind all the others: `removed` leave `parent`, and `added`, which have no parent, go in
// before `next`. Observers hear of it as one change.
void splice(Node& parent, const RootedNodes& removed, const RootedNodes& added, const js::Root<Node>& next) {
  const js::Root<Node> keep_parent(parent);
  AffectedElements disconnected;
  AffectedElements connected;
  for (const js::Root<Node>& node : removed) {
    unlink_from(parent, *node, disconnected);
  }

  // A script may have run since the caller checked: an unload listener, or one for a mutation event.
  const bool next_is_in_place = !next || next->parent() == &parent;
  const bool can_insert =
      added.empty() || (next_is_in_place && std::ranges::none_of(added, [&](const js::Root<Node>& node) {
                          return node->parent() != nullptr || contains_through_templates(*node, parent);
                        }));
  const RootedNodes none;
  const RootedNodes& inserted = can_insert ? added : none;
  Node* previous = next && next_is_in_place ? next->previous_sibling() : parent.last_child();
  for (const js::Root<Node>& node : inserted) {
    TreeLinks::link(parent, *node, next.get(), connected);
  }

  if (can_insert && added.empty() && removed.empty()) return;
  if (!inserted.empty() || !removed.empty())
    record_children_mutation(parent, inserted, removed, previous, next.get());
  report_removal(parent, removed);
  for (const js::Root<Node>& node : inserted) {
    if (DocumentObserver* observer = node->document().observer()) observer->node_inserted(*node);
  }
  finish_children_change(parent, disconnected, connected);
  if (!can_insert) throw hierarchy_error("a listener moved the nodes while they were being inserted");
}

// Takes a node, or a fragment's children, out of where they are.
RootedNodes take(Node& node) {
  RootedNodes nodes = nodes_standing_for(node);
  if (node.type() == Type::fragment) {
    splice(node, nodes, {}, nullptr);
  } else {
    remove(node);
  }
  return nodes;
}

}  // namespace

void check_can_insert(const Node& parent, Node& node, const Node* child) {
  check_insertion(parent, node, child);
}

void insert_before(Node& parent, Node& node, Node* child) {
  check_insertion(parent, node, child);
  const js::Root<Node> keep_parent(parent);
  const js::Root<Node> next = child == &node ? node.next_sibling() : child;
  splice(parent, {}, take(node), next);
}

void append_child(Node& parent, Node& node) {
  insert_before(parent, node, nullptr);
}

void replace_child(Node& parent, Node& node, Node& child) {
  RootedNodes removed{&child};
  check_insertion(parent, node, &child, removed);
  const js::Root<Node> keep_parent(parent);
  const js::Root<Node> next = child.next_sibling() == &node ? node.next_sibling() : child.next_sibling();
  if (&child == &node) removed.clear();
  splice(parent, removed, take(node), next);
}

void replace_children(Node& parent, Node* node) {
  if (node != nullptr) check_insertion(parent, *node, nullptr, children_of(parent));
  const js::Root<Node> keep_parent(parent);
  const RootedNodes added = node != nullptr ? take(*node) : RootedNodes();
  splice(parent, children_of(parent), added, nullptr);
}

void replace_children_with_text(Node& parent, std::string_view text) {
  const js::Root<Text> node = text.empty() ? nullptr : js::make<Text>(parent.document(), text);
  replace_children(parent, node.get());
}

void parser_insert(Node& parent, Node& node, Node* before) {
  const js::Root<Node> keep_parent(parent);
  AffectedElements connected;
  TreeLinks::link(parent, node, before, connected);
  if (may_be_observed(parent)) record_children_mutation(parent, {&node}, {}, node.previous_sibling(), before);
  // The observer hears of a fragment's nodes once, when the fragment is inserted.
  if (!parent.is_connected()) {
    if (Element* element = parent.as_element()) element->after_children_change();
    return;
  }
  if (DocumentObserver* observer = parent.document().observer()) observer->node_inserted(node);
  finish_children_change(parent, {}, connected);
}

void parser_replace_children(Node& parent, DocumentFragment& fragment) {
  const js::Root<Node> keep_parent(parent);
  const js::Root<Node> keep_fragment(fragment);
  if (may_be_observed(parent) || fragment.first_child() == nullptr) {
    RootedNodes added;
    while (Node* node = TreeLinks::unlink_first_silently(fragment)) {
      added.emplace_back(node);
    }
    return splice(parent, children_of(parent), added, nullptr);
  }

  // With no mutation record to fill, one pass over the new nodes does the work of splice()'s four.
  AffectedElements disconnected;
  AffectedElements connected;
  const RootedNodes removed = children_of(parent);
  for (const js::Root<Node>& node : removed) {
    unlink_from(parent, *node, disconnected);
  }
  report_removal(parent, removed);
  while (const js::Root<Node> node = TreeLinks::unlink_first_silently(fragment)) {
    TreeLinks::link(parent, *node, nullptr, connected);
    if (DocumentObserver* observer = parent.document().observer()) observer->node_inserted(*node);
  }
  finish_children_change(parent, disconnected, connected);
}

js::Root<Text> parser_insert_text(Node& parent, std::string_view text, Node* before) {
  Node* previous = before != nullptr ? before->previous_sibling() : parent.last_child();
  if (previous != nullptr && previous->type() == Type::text) {
    js::Root<Text> node = static_cast<Text*>(previous);
    node->append_data(text);
    return node;
  }
  js::Root<Text> node = js::make<Text>(parent.document(), text);
  parser_insert(parent, *node, before);
  return node;
}

void remove(Node& node) {
  if (node.parent() != nullptr) splice(*node.parent(), {&node}, {}, node.next_sibling());
}

void adopt(Document& document, Node& node) {
  if (node.type() == Type::document)
    throw js::dom_exception("NotSupportedError", "a document cannot be adopted");
  if (node.is_shadow_root()) throw hierarchy_error("a shadow root cannot be adopted");
  if (auto* attribute = js::as<Attr>(&node); attribute != nullptr && attribute->element() != nullptr)
    attribute->element()->remove_attribute(attribute->attribute());
  remove(node);
  AffectedElements none;
  if (node.parent() == nullptr) TreeLinks::move_subtree(node, document, false, none);
}

js::Root<Node> clone(Node& node, Document& owner, bool deep) {
  js::Root<Node> copy = node.shallow_clone(owner);
  if (!deep && !node.is_shadow_host()) return copy;
  // The next original to copy at each level, and the parent that its copy gets. A copy is reachable from
  // `copy`.
  std::vector<std::pair<js::Root<Node>, Node*>> levels;
  const auto descend = [&](Node& from, Node& to) {
    if (&from.content() != &from) levels.emplace_back(from.content().first_child(), &to.content());
    if (deep || &from != &node) levels.emplace_back(from.first_child(), &to);
    const ShadowRoot* shadow = from.is_shadow_host() ? from.as_element()->shadow_root() : nullptr;
    if (shadow == nullptr || !shadow->options.is_clonable) return;
    ShadowRoot& shadow_copy = ShadowRoot::attach(*to.as_element(), shadow->options);
    shadow_copy.is_declarative = shadow->is_declarative;
    levels.emplace_back(shadow->first_child(), &shadow_copy);
  };
  descend(node, *copy);
  while (!levels.empty()) {
    const auto [from, parent] = levels.back();
    if (!from) {
      levels.pop_back();
      continue;
    }
    levels.back().first = from->next_sibling();
    const js::Root<Node> child = from->shallow_clone(parent->document());
    AffectedElements inert;  // Only the copy of a document connects anything, and it has no window.
    TreeLinks::link(*parent, *child, nullptr, inert);
    descend(*from, *child);
  }
  return copy;
}

}  // namespace bulkhead::dom
