// A node of the tree: https://dom.spec.whatwg.org/#interface-node. The DOM belongs to a renderer's main
// thread. The algorithms that change the tree are in tree_mutation.h.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "renderer-process/dom/event_target.h"

namespace bulkhead::dom {

class Document;
class Element;
class ShadowRoot;

// Goes up at every change to the shape of any tree or to any attribute, which tells a cache that it is stale.
inline thread_local std::uint64_t tree_version = 1;

class Node : public EventTarget {
 public:
  BULKHEAD_INTERFACE("Node", &EventTarget::own_interface)

  enum class Type : std::uint8_t {
    element = 1,
    attribute = 2,
    text = 3,
    cdata_section = 4,
    processing_instruction = 7,
    comment = 8,
    document = 9,
    doctype = 10,
    fragment = 11
  };

  // What most nodes never need.
  struct RareData;

  // These keep memory_in_use() true.
  static void* operator new(std::size_t bytes);
  static void operator delete(void* block, std::size_t bytes);

  void trace(js::Tracer& tracer) const override;

  Node* as_node() final { return this; }
  Type type() const { return type_; }
  bool is_text() const { return type_ == Type::text || type_ == Type::cdata_section; }
  bool is_container() const {
    return type_ == Type::element || type_ == Type::document || type_ == Type::fragment;
  }
  virtual std::string node_name() const = 0;
  Document& document() const { return *document_; }
  bool is_connected() const { return is_connected_; }

  Node* parent() const { return parent_; }
  Node* first_child() const;
  Node* last_child() const;
  Node* previous_sibling() const { return previous_sibling_; }
  Node* next_sibling() const { return next_sibling_; }
  Node& root();  // A shadow root is the root of its tree.

  // Shadow trees, whose other walks are in shadow_root.h and flat_tree.h. A shadow root is in its own tree.
  bool is_in_shadow_tree() const { return is_in_shadow_tree_; }
  bool is_shadow_root() const { return is_in_shadow_tree_ && type_ == Type::fragment; }
  bool is_shadow_host() const { return is_shadow_host_; }
  bool is_slot() const { return is_slot_; }
  ShadowRoot* containing_shadow_root() const { return is_in_shadow_tree_ ? find_shadow_root() : nullptr; }

  // Node is at the start of an Element, whose class is not yet complete here.
  Element* as_element() { return type_ == Type::element ? reinterpret_cast<Element*>(this) : nullptr; }
  const Element* as_element() const { return const_cast<Node*>(this)->as_element(); }
  Element* parent_element() const { return parent_ == nullptr ? nullptr : parent_->as_element(); }
  Element* first_element_child() const;
  Element* last_element_child() const;
  Element* previous_element_sibling() const;
  Element* next_element_sibling() const;

  // The next node in tree order, within the subtree of `subtree`. Trees can be too deep for recursion.
  Node* next_within(const Node& subtree) const;

  // The first element below this node, in tree order, that `is_wanted` accepts.
  template <typename Predicate>
  Element* find_descendant(const Predicate& is_wanted) const {
    for (Node* node = first_child(); node != nullptr; node = node->next_within(*this)) {
      Element* element = node->as_element();
      if (element != nullptr && is_wanted(*element)) return element;
    }
    return nullptr;
  }

  template <typename Predicate>
  std::vector<Node*> filter_descendants(const Predicate& is_wanted) const {
    std::vector<Node*> found;
    find_descendant([&](auto& element) {
      if (is_wanted(element)) found.push_back(&element);
      return false;
    });
    return found;
  }

  bool contains(const Node* other) const;
  bool precedes(const Node& other) const;  // In tree order. Both must be in one tree.
  unsigned compare_position(const Node& other) const;

  std::string descendant_text() const;
  std::string child_text() const;

  // A copy of this node alone, in `owner`.
  virtual js::Root<Node> shallow_clone(Document& owner) const = 0;

  // Where the parser and innerHTML put this node's children. It differs only for a template.
  virtual Node& content() { return *this; }

  RareData& rare_data();
  inline RareData* rare_data_if_any() const;  // Defined in rare_data.h.

 protected:
  Node(Type type, Document* document);

  EventTarget* parent_for(const Event& event) const override;
  std::unique_ptr<TargetData> make_target_data() const override;
  void blocking_wheel_listener_added() override;

  // A child has come (`added`), gone or had its text changed. It must run no script.
  virtual void child_changed(Node* /*added*/) {}

 private:
  friend class CharacterData;
  friend class Document;
  friend class Element;
  friend class ShadowRoot;
  friend class SlotElement;
  friend class TreeLinks;

  ShadowRoot* find_shadow_root() const;

  Document* document_;
  Node* parent_ = nullptr;
  Node* previous_sibling_ = nullptr;
  Node* next_sibling_ = nullptr;
  Type type_;
  bool is_connected_ : 1 = false;
  bool is_in_shadow_tree_ : 1 = false;
  bool is_shadow_host_ : 1 = false;
  bool is_slot_ : 1 = false;
  std::uint8_t custom_state_ : 3 = 0;  // Of an Element.

  // Only an Element uses these. They are here because they fit in what would otherwise be padding.
  struct [[gnu::packed]] {
    std::uint16_t space : 3 = 0;
    std::uint16_t is_being_clicked : 1 = 0;
    std::uint16_t states : 12 = 0;
    std::uint32_t attribute_count = 0;
  } element_bits_;
};

// A node that can have children: an element, a document or a fragment.
class ContainerNode : public Node {
 protected:
  using Node::Node;

 private:
  friend class Node;
  friend class TreeLinks;

  Node* first_child_ = nullptr;
  Node* last_child_ = nullptr;
};

inline Node* Node::first_child() const {
  return is_container() ? static_cast<const ContainerNode*>(this)->first_child_ : nullptr;
}

inline Node* Node::last_child() const {
  return is_container() ? static_cast<const ContainerNode*>(this)->last_child_ : nullptr;
}

}  // namespace bulkhead::dom
