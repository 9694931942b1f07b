#include "common/storage_items.h"

#include <algorithm>
#include <utility>

namespace bulkhead {
namespace {

// No code unit takes more than three bytes, so text that is malformed is still paid for.
std::size_t code_units_in(const std::string& text) {
  std::size_t units = 0;
  for (const unsigned char byte : text) {
    if ((byte & 0xc0) != 0x80) units += byte >= 0xf0 ? 2 : 1;
  }
  return std::max(units, (text.size() + 2) / 3);
}

std::size_t cost_of_item(const std::string& key, const std::string* value) {
  return value != nullptr ? code_units_in(key) + code_units_in(*value) : 0;
}

}  // namespace

StorageItems::Outcome StorageItems::apply(const StorageChange& change) {
  if (!change.key) {
    used_ = 0;
    return {std::exchange(items_, {}).empty() ? Effect::unchanged : Effect::changed};
  }
  const std::string& key = *change.key;
  const std::string* old = find(key);
  if (old != nullptr ? change.value == *old : !change.value) return {Effect::unchanged};

  const std::size_t used =
      used_ - cost_of_item(key, old) + cost_of_item(key, change.value ? &*change.value : nullptr);
  if (used > kQuota) return {Effect::over_quota};
  used_ = used;

  Outcome outcome{Effect::changed};
  if (const auto replaced = items_.extract(key)) outcome.old_value = std::move(replaced.mapped());
  if (change.value) items_.emplace(key, *change.value);
  return outcome;
}

const std::string* StorageItems::find(const std::string& key) const {
  const auto found = items_.find(key);
  return found != items_.end() ? &found->second : nullptr;
}

}  // namespace bulkhead
