#include "renderer-process/dom/element_index.h"

#include "renderer-process/dom/element.h"

namespace bulkhead::dom {
namespace {

// In a subtree that is being connected, only the elements that already are have entered a document's index.
bool has_entered(const Element& element) {
  return element.is_connected() || element.is_in_shadow_tree();
}

}  // namespace

void ElementIndex::add(const Name& key, Element& element) {
  if (key.empty()) return;
  Entry& entry = entries_[key];
  entry.first = ++entry.count == 1 ? &element : nullptr;
  entry.all.clear();
}

void ElementIndex::remove(const Name& key, Element& element) {
  const auto found = entries_.find(key);
  if (found == entries_.end()) return;
  Entry& entry = found->second;
  if (entry.first == &element) entry.first = nullptr;
  entry.all.clear();
  if (--entry.count == 0) entries_.erase(found);
}

std::size_t ElementIndex::count(const Name& key) const {
  const auto found = entries_.find(key);
  return found == entries_.end() ? 0 : found->second.count;
}

Element* ElementIndex::find(const Name& key) const {
  const auto found = entries_.find(key);
  if (found == entries_.end()) return nullptr;
  Element*& first = found->second.first;
  if (first == nullptr)
    first =
        root_.find_descendant([&](const Element& each) { return has_entered(each) && key_of_(each) == key; });
  return first;
}

Element* ElementIndex::find(std::string_view key) const {
  const std::optional<Name> name = Name::find(key);
  return name ? find(*name) : nullptr;
}

std::span<Element* const> ElementIndex::find_all(const Name& key) const {
  const auto found = entries_.find(key);
  if (found == entries_.end()) return {};
  Entry& entry = found->second;
  if (entry.count == 1 && find(key) != nullptr) return {&entry.first, 1};
  if (entry.all.empty()) {
    root_.find_descendant([&](Element& each) {
      if (has_entered(each) && key_of_(each) == key) entry.all.push_back(&each);
      return entry.all.size() == entry.count;
    });
  }
  return entry.all;
}

}  // namespace bulkhead::dom
