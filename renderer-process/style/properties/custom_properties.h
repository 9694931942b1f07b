// The computed values of an element's custom properties: https://drafts.csswg.org/css-variables/
// Frameworks put hundreds on the root and change a few on each component, so a set holds only what differs
// from the set that it inherits. It never changes, and any thread may drop it.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "renderer-process/style/values/ref.h"

namespace bulkhead::style {

class CustomProperties : public RefCounted<CustomProperties> {
 public:
  struct Change {
    std::string_view name;
    std::optional<std::string_view> value;  // Nothing takes the inherited value away.
  };

  // `inherited` may be null. The names must differ from each other.
  CustomProperties(Ref<const CustomProperties> inherited, std::span<const Change> changes);

  bool operator==(const CustomProperties&) const = default;

  std::optional<std::string_view> find(std::string_view name) const;

  std::size_t hash() const;
  std::size_t bytes() const;

 private:
  // The name, and then the value, are in `text_` from `start` on.
  struct Entry {
    bool operator==(const Entry&) const = default;

    std::uint32_t name_hash;
    std::uint32_t start;
    std::uint32_t name_size;
    std::uint32_t value_size : 31;
    std::uint32_t has_value : 1;
  };

  Ref<const CustomProperties> inherited_;
  std::vector<Entry> entries_;  // In order of `name_hash`.
  std::string text_;
};

// `properties` may be null.
inline std::optional<std::string_view> find_custom_property(const CustomProperties* properties,
                                                            std::string_view name) {
  return properties == nullptr ? std::nullopt : properties->find(name);
}

}  // namespace bulkhead::style
