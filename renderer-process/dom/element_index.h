// Finds a document's connected elements by id, without walking the tree.
#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>

namespace bulkhead::dom {

class Element;

// It need not be traced: an element leaves the index when it leaves the document.
class ElementIndex {
 public:
  void add(std::string_view id, Element& element);
  void remove(std::string_view id, Element& element);

  // The first in tree order.
  Element* find(std::string_view id) const;

 private:
  std::map<std::string, std::set<Element*>, std::less<>> elements_;
};

}  // namespace bulkhead::dom
