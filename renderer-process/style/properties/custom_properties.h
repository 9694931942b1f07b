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

  // An element's values of registered properties that are not inherited are a set of their own, on top.
  enum class Reach : std::uint8_t { descendants, element };

  // `inherited` may be null. The names must differ from each other.
  CustomProperties(Ref<const CustomProperties> inherited, std::span<const Change> changes,
                   Reach reach = Reach::descendants);

  // What a child of an element with `properties` starts from. Either may be null.
  static const Ref<const CustomProperties>& for_children(const Ref<const CustomProperties>& properties) {
    return properties && properties->reach_ == Reach::element ? properties->inherited_ : properties;
  }

  bool operator==(const CustomProperties&) const = default;

  std::optional<std::string_view> find(std::string_view name) const;
  std::vector<std::string_view> names() const;  // Of those that have a value, in order.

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

  friend class StylePool;

  Reach reach_;
  mutable Ref<const CustomProperties>
      inherited_;               // The pool may swap it for an equal one, before it is shared.
  std::vector<Entry> entries_;  // In order of `name_hash`.
  std::string text_;
};

// `properties` may be null.
inline std::optional<std::string_view> find_custom_property(const CustomProperties* properties,
                                                            std::string_view name) {
  return properties == nullptr ? std::nullopt : properties->find(name);
}

}  // namespace bulkhead::style
