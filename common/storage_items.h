// The items of one localStorage or sessionStorage area, within its quota:
// https://html.spec.whatwg.org/multipage/webstorage.html#the-storage-interface. The browser has the true ones
// and each renderer a copy, under the same rules. A value; any thread.
//
// Strings are WTF-8: UTF-8 that may also hold the lone surrogates of a script's string.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>

namespace bulkhead {

struct StorageChange {
  std::optional<std::string> key;    // None clears the area.
  std::optional<std::string> value;  // None removes the item.
};

class StorageItems {
 public:
  using Map = std::map<std::string, std::string>;

  static constexpr std::size_t kQuota = std::size_t{5} << 20;  // In UTF-16 code units, as in Chromium.

  enum class Effect { changed, unchanged, over_quota };
  struct Outcome {
    Effect effect = Effect::unchanged;
    std::optional<std::string> old_value;
  };

  Outcome apply(const StorageChange& change);

  const Map& all() const { return items_; }
  const std::string* find(const std::string& key) const;  // Null if there is none.

 private:
  Map items_;
  std::size_t used_ = 0;
};

}  // namespace bulkhead
