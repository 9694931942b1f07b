#include "renderer-process/dom/reflected_elements.h"

#include <unordered_map>

#include "renderer-process/dom/rare_data.h"
#include "renderer-process/dom/shadow_root.h"

namespace bulkhead::dom {
namespace {

struct ExplicitTargets final : js::Cell {
  BULKHEAD_INTERFACE("ExplicitTargets", nullptr)

  std::unordered_map<Name, std::vector<js::Weak<Element>>> by_attribute;
};

// Those that a script has set, and that are in the owner's tree or in one around it.
std::vector<Element*> explicit_targets(Element& owner, const Name& attribute) {
  std::vector<Element*> visible;
  auto* targets = view_if_any<ExplicitTargets>(owner, View::reflected_elements);
  if (targets == nullptr) return visible;
  for (const js::Weak<Element>& target : targets->by_attribute[attribute]) {
    if (target && is_shadow_including_ancestor(target.get()->root(), owner)) visible.push_back(target.get());
  }
  return visible;
}

}  // namespace

Element* reflected_element(Element& owner, const Name& attribute) {
  const Name* id = owner.attribute(attribute);
  if (id == nullptr) return nullptr;
  if (!id->empty()) return element_by_id(owner, *id);
  const std::vector<Element*> targets = explicit_targets(owner, attribute);
  return targets.empty() ? nullptr : targets.front();
}

std::optional<std::vector<Element*>> reflected_elements(Element& owner, const Name& attribute) {
  const Name* ids = owner.attribute(attribute);
  if (ids == nullptr) return std::nullopt;
  if (ids->empty()) return explicit_targets(owner, attribute);
  std::vector<Element*> found;
  for (const Name& id : ids->tokens()) {
    if (Element* element = element_by_id(owner, id)) found.push_back(element);
  }
  return found;
}

void set_reflected_elements(Element& owner, const Name& attribute,
                            std::span<const js::Root<Element>> targets) {
  std::vector<js::Weak<Element>>& stored =
      view_of<ExplicitTargets>(owner, View::reflected_elements).by_attribute[attribute];
  stored.clear();
  for (const js::Root<Element>& target : targets) {
    stored.emplace_back(target.get());
  }
  owner.set_attribute(attribute, "");
}

}  // namespace bulkhead::dom
