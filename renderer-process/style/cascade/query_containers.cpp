#include "renderer-process/style/cascade/query_containers.h"

#include <algorithm>

#include "renderer-process/dom/flat_tree.h"
#include "renderer-process/style/sheets/conditions.h"

namespace bulkhead::style {

QueryContainers::Changes QueryContainers::measure(const Measure& measure, float root_font_size) {
  Changes changes;
  for (auto& [key, known] : containers_) {
    const auto [style, content_size] = measure(*known.element);
    Container current{known.element,          true,         style.container_type(),
                      style.container_name(), content_size, style.font_size.px,
                      root_font_size};
    if (current.size && current.type != ContainerType::size) current.size->height = 0;
    if (current == known) continue;
    changes.containers.push_back(known.element);
    changes.has_new_container |= !known.is_measured;
    known = std::move(current);
  }
  std::erase_if(containers_, [](const auto& entry) { return entry.second.type == ContainerType::normal; });
  return changes;
}

// A pseudo-element can ask its own element.
const QueryContainers::Container* QueryContainers::nearest(const dom::Element& element, Pseudo pseudo,
                                                           std::string_view name, bool needs_height) const {
  if (empty()) return nullptr;
  for (const dom::Element* at = pseudo == Pseudo::none ? dom::flat_parent(element) : &element; at != nullptr;
       at = dom::flat_parent(*at)) {
    const auto found = containers_.find(at);
    if (found == containers_.end()) continue;
    const Container& container = found->second;
    const bool can_answer = needs_height ? container.type == ContainerType::size : container.is_measured;
    if (can_answer && (name.empty() || std::ranges::count(container.names.items(), name) > 0))
      return &container;
  }
  return nullptr;
}

bool QueryContainers::matches(std::span<const ContainerQuery> queries, ContainerQuery::Number number,
                              const dom::Element& element, Pseudo pseudo) const {
  for (; number != ContainerQuery::kNone; number = queries[number - 1].outer) {
    const ContainerQuery& query = queries[number - 1];
    const Container* container = nearest(element, pseudo, query.prelude.name, query.needs_height);
    if (container == nullptr || !container->size) return false;
    const ValueContext context{.font_size = {container->font_size},
                               .root_font_size = container->root_font_size};
    if (!container_matches(query.prelude.condition, *container->size, context)) return false;
  }
  return true;
}

std::optional<Size> QueryContainers::size_for_units(const dom::Element& element, Pseudo pseudo,
                                                    Size viewport) const {
  const Container* across = nearest(element, pseudo, "", false);
  if (across == nullptr) return std::nullopt;
  const Container* down = nearest(element, pseudo, "", true);
  return Size{across->size.value_or(viewport).width,
              (down != nullptr ? down->size.value_or(viewport) : viewport).height};
}

}  // namespace bulkhead::style
