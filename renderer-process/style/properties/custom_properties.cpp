#include "renderer-process/style/properties/custom_properties.h"

#include <algorithm>
#include <functional>

namespace bulkhead::style {
namespace {

std::uint32_t hash_of_name(std::string_view name) {
  return static_cast<std::uint32_t>(std::hash<std::string_view>()(name));
}

}  // namespace

CustomProperties::CustomProperties(Ref<const CustomProperties> inherited, std::span<const Change> changes,
                                   Reach reach)
    : reach_(reach), inherited_(std::move(inherited)) {
  entries_.reserve(changes.size());
  for (const auto& [name, value] : changes) {
    entries_.push_back({hash_of_name(name), static_cast<std::uint32_t>(text_.size()),
                        static_cast<std::uint32_t>(name.size()),
                        static_cast<std::uint32_t>(value.value_or("").size()), value.has_value()});
    text_.append(name).append(value.value_or(""));
  }
  text_.shrink_to_fit();
  std::ranges::sort(entries_, {}, &Entry::name_hash);
}

std::optional<std::string_view> CustomProperties::find(std::string_view name) const {
  const std::uint32_t name_hash = hash_of_name(name);
  for (const CustomProperties* set = this; set != nullptr; set = set->inherited_.get()) {
    for (const Entry& entry : std::ranges::equal_range(set->entries_, name_hash, {}, &Entry::name_hash)) {
      const std::string_view text = std::string_view(set->text_).substr(entry.start);
      if (text.substr(0, entry.name_size) != name) continue;
      return entry.has_value != 0 ? std::optional(text.substr(entry.name_size, entry.value_size))
                                  : std::nullopt;
    }
  }
  return std::nullopt;
}

std::vector<std::string_view> CustomProperties::names() const {
  std::vector<std::string_view> names;
  for (const CustomProperties* set = this; set != nullptr; set = set->inherited_.get()) {
    for (const Entry& entry : set->entries_) {
      names.push_back(std::string_view(set->text_).substr(entry.start, entry.name_size));
    }
  }
  std::ranges::sort(names);
  names.erase(std::ranges::unique(names).begin(), names.end());
  std::erase_if(names, [&](std::string_view name) { return !find(name); });
  return names;
}

std::size_t CustomProperties::hash() const {
  return std::hash<std::string>()(text_) ^ std::hash<const void*>()(inherited_.get());
}

std::size_t CustomProperties::bytes() const {
  return sizeof(*this) + entries_.capacity() * sizeof(Entry) + text_.capacity();
}

}  // namespace bulkhead::style
