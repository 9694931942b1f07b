#include "renderer-process/layout/stable_ids.h"

#include <map>

#include "renderer-process/layout/box.h"

namespace bulkhead::layout {
namespace {

// The map is never destroyed, because boxes may outlast static objects.
std::map<display::StableId, const Box*>& boxes_by_id() {
  static auto& boxes = *new std::map<display::StableId, const Box*>();
  return boxes;
}

}  // namespace

display::StableId stable_id(const Box& box, IdUse use) {
  static std::uint64_t last_taken = 0;
  display::StableId& id = box.mutable_extras().scroll.id;
  if (!id) {
    id = {last_taken += static_cast<std::uint64_t>(IdUse::count)};
    boxes_by_id().emplace(id, &box);
  }
  return {id.value + static_cast<std::uint64_t>(use)};
}

const Box* box_with_id(display::StableId scroller) {
  const auto found = boxes_by_id().find(scroller);
  return found == boxes_by_id().end() ? nullptr : found->second;
}

void release_id(display::StableId id) {
  boxes_by_id().erase(id);
}

}  // namespace bulkhead::layout
