#include "renderer-process/dom/element_index.h"

#include "renderer-process/dom/document.h"
#include "renderer-process/dom/element.h"

namespace bulkhead::dom {

void ElementIndex::add(std::string_view id, Element& element) {
  if (!id.empty()) elements_[std::string(id)].insert(&element);
}

void ElementIndex::remove(std::string_view id, Element& element) {
  const auto found = elements_.find(id);
  if (found == elements_.end()) return;
  found->second.erase(&element);
  if (found->second.empty()) elements_.erase(found);
}

Element* ElementIndex::find(std::string_view id) const {
  const auto found = elements_.find(id);
  if (found == elements_.end()) return nullptr;
  const std::set<Element*>& candidates = found->second;
  Element* any = *candidates.begin();
  if (candidates.size() == 1) return any;
  return any->document().find_descendant([&](Element& element) { return candidates.contains(&element); });
}

}  // namespace bulkhead::dom
