// Finds the elements of a document or a shadow tree by an attribute, such as `id`, without walking the tree.
#pragma once

#include <cstddef>
#include <span>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "renderer-process/dom/name.h"

namespace bulkhead::dom {

class Element;
class Node;

// It need not be traced: an element leaves the index when it leaves the tree.
class ElementIndex {
 public:
  // The key under which an element belongs in the index. Empty for an element that does not.
  using KeyOf = const Name& (*)(const Element&);

  ElementIndex(const Node& root, KeyOf key_of) : root_(root), key_of_(key_of) {}

  void add(const Name& key, Element& element);
  void remove(const Name& key, Element& element);

  std::size_t count(const Name& key) const;

  // The first in tree order.
  Element* find(const Name& key) const;
  Element* find(std::string_view key) const;

  // In tree order. The result lasts until the document changes.
  std::span<Element* const> find_all(const Name& key) const;

 private:
  // Elements rarely share a key. When they do, their order is found by walking the tree on the next lookup.
  struct Entry {
    std::size_t count = 0;
    Element* first = nullptr;   // Null if it is not known.
    std::vector<Element*> all;  // Empty if they are not known.
  };

  const Node& root_;
  KeyOf key_of_;
  mutable std::unordered_map<Name, Entry> entries_;
};

}  // namespace bulkhead::dom
