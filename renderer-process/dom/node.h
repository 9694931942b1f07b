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

// Goes up at every change to any tree or attribute, which tells a live collection that it is stale.
inline thread_local std::uint64_t tree_version = 1;

class Node : public EventTarget {
 public:
  BULKHEAD_INTERFACE("Node", &EventTarget::own_interface)

  enum class Type : std::uint8_t {
    element = 1,
    attribute = 2,
    text = 3,
    comment = 8,
    document = 9,
    doctype = 10,
    fragment = 11
  };

  // What most nodes never need.
  struct RareData;

  ~Node() override;
  void trace(js::Tracer& tracer) const override;

  Type type() const { return type_; }
  virtual std::string node_name() const = 0;
  Document& document() const { return *document_; }
  bool is_connected() const { return is_connected_; }

  Node* parent() const { return parent_; }
  Node* first_child() const { return first_child_; }
  Node* last_child() const { return last_child_; }
  Node* previous_sibling() const { return previous_sibling_; }
  Node* next_sibling() const { return next_sibling_; }
  Node& root();

  Element* as_element();
  const Element* as_element() const { return const_cast<Node*>(this)->as_element(); }
  Element* parent_element() const;
  Element* first_element_child() const;
  Element* last_element_child() const;
  Element* previous_element_sibling() const;
  Element* next_element_sibling() const;

  // The next node in tree order, within the subtree of `subtree`. Trees can be too deep for recursion.
  Node* next_within(const Node& subtree) const;

  // The first element below this node, in tree order, that `is_wanted` accepts.
  template <typename Predicate>
  Element* find_descendant(const Predicate& is_wanted) const {
    for (Node* node = first_child_; node != nullptr; node = node->next_within(*this)) {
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
  unsigned compare_position(const Node& other) const;

  std::string descendant_text() const;
  std::string child_text() const;

  // A copy of this node alone, in `owner`.
  virtual js::Root<Node> shallow_clone(Document& owner) const = 0;

  // Where the parser and innerHTML put this node's children. It differs only for a template.
  virtual Node& content() { return *this; }

  RareData& rare_data();
  RareData* rare_data_if_any() const { return rare_data_.get(); }

 protected:
  Node(Type type, Document* document);

  EventTarget* parent_for(const Event& /*event*/) const override { return parent_; }
  void blocking_wheel_listener_added() override;

  // A child has come (`added`), gone or had its text changed. It must run no script.
  virtual void child_changed(Node* /*added*/) {}

 private:
  friend class CharacterData;
  friend class Document;
  friend class TreeLinks;

  Document* document_;
  Node* parent_ = nullptr;
  Node* first_child_ = nullptr;
  Node* last_child_ = nullptr;
  Node* previous_sibling_ = nullptr;
  Node* next_sibling_ = nullptr;
  std::unique_ptr<RareData> rare_data_;
  Type type_;
  bool is_connected_ = false;
};

}  // namespace bulkhead::dom
