// A multimap from keys (selectors/keys.h) to small values. It is two arrays, where a standard container would
// spend more on each node than the value takes.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "renderer-process/style/selectors/keys.h"

namespace bulkhead::style {

template <typename Value>
class KeyTable {
 public:
  void add(Key key, Value value) {
    slots_.push_back({value, key});
    if (slots_.size() <= buckets_.size()) return link(slots_.size() - 1);
    buckets_.assign(std::max(kFewestBuckets, 2 * buckets_.size()), kEnd);
    for (std::size_t at = 0; at < slots_.size(); ++at) {
      link(at);
    }
  }

  template <typename Visit>
  void for_each_with(Key key, const Visit& visit) const {
    if (slots_.empty()) return;
    for (std::uint32_t at = buckets_[bucket_of(key)]; at != kEnd; at = slots_[at].next) {
      if (slots_[at].key == key) visit(slots_[at].value);
    }
  }

  template <typename Change>
  void change_each(const Change& change) {
    for (Slot& slot : slots_) {
      change(slot.value);
    }
  }

  bool empty() const { return slots_.empty(); }
  void shrink_to_fit() { slots_.shrink_to_fit(); }
  std::size_t bytes() const {
    return slots_.capacity() * sizeof(Slot) + buckets_.capacity() * sizeof(std::uint32_t);
  }

 private:
  static constexpr std::uint32_t kEnd = UINT32_MAX;
  static constexpr std::size_t kFewestBuckets = 16;  // Their number is always a power of two.

  struct Slot {
    Value value;
    Key key;
    std::uint32_t next = kEnd;  // In the same bucket.
  };

  std::size_t bucket_of(Key key) const { return key & (buckets_.size() - 1); }

  void link(std::size_t at) {
    std::uint32_t& first = buckets_[bucket_of(slots_[at].key)];
    slots_[at].next = first;
    first = static_cast<std::uint32_t>(at);
  }

  std::vector<Slot> slots_;
  std::vector<std::uint32_t> buckets_;
};

}  // namespace bulkhead::style
