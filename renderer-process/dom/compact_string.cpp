#include "renderer-process/dom/compact_string.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "common/check.h"
#include "renderer-process/dom/memory.h"

namespace bulkhead::dom {

std::size_t CompactString::heap_bytes() const {
  if (!is_on_heap_) return 0;
  const std::size_t size = heap().size;
  return has_room_ ? std::bit_ceil(size) : size;
}

void CompactString::assign(std::string_view text) {
  clear();
  append(text);
}

void CompactString::append(std::string_view text) {
  const std::size_t old_size = view().size();
  const std::size_t size = old_size + text.size();
  BULKHEAD_CHECK(std::in_range<std::uint32_t>(size));
  unsigned char all_bits = 0;
  for (const char c : text) {
    all_bits |= c;
  }
  has_non_ascii_ |= all_bits >= 0x80;

  if (size <= sizeof(bytes_)) {
    std::ranges::copy(text, bytes_ + old_size);
    inline_size_ = size;
    return;
  }
  if (size > heap_bytes()) reallocate(size, old_size > 0);
  const Heap grown{heap().text, static_cast<std::uint32_t>(size)};
  std::ranges::copy(text, grown.text + old_size);
  std::memcpy(bytes_, &grown, sizeof(grown));
}

void CompactString::shrink_to_fit() {
  if (has_room_) reallocate(view().size(), false);
}

// Keeps the text, and makes the string `size` long.
void CompactString::reallocate(std::size_t size, bool with_room) {
  const Heap moved{static_cast<char*>(allocate_counted(with_room ? std::bit_ceil(size) : size)),
                   static_cast<std::uint32_t>(size)};
  std::ranges::copy(view(), moved.text);
  if (is_on_heap_) free_counted(heap().text, heap_bytes());
  std::memcpy(bytes_, &moved, sizeof(moved));
  is_on_heap_ = true;
  has_room_ = with_room;
}

void CompactString::clear() {
  if (is_on_heap_) free_counted(heap().text, heap_bytes());
  inline_size_ = 0;
  is_on_heap_ = has_room_ = has_non_ascii_ = false;
}

}  // namespace bulkhead::dom
