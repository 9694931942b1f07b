// The text of a node, in sixteen bytes. Short text, such as the white space between tags, is stored in place,
// and longer text in an allocation of its exact size.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>

namespace bulkhead::dom {

class CompactString {
 public:
  explicit CompactString(std::string_view text) { append(text); }
  CompactString(const CompactString&) = delete;
  CompactString& operator=(const CompactString&) = delete;
  ~CompactString() { clear(); }

  std::string_view view() const {
    return is_on_heap_ ? std::string_view(heap().text, heap().size) : std::string_view(bytes_, inline_size_);
  }

  // In ASCII text, an offset in bytes is also an offset in UTF-16 code units.
  bool is_ascii() const { return !has_non_ascii_; }
  std::size_t heap_bytes() const;

  // `text` must not point into this string. Appending to text leaves room for more.
  void assign(std::string_view text);
  void append(std::string_view text);
  void shrink_to_fit();

 private:
  struct [[gnu::packed]] Heap {
    char* text;
    std::uint32_t size;
  };

  Heap heap() const {
    Heap copy;
    std::memcpy(&copy, bytes_, sizeof(copy));
    return copy;
  }
  void reallocate(std::size_t size, bool with_room);
  void clear();

  char bytes_[15] = {};  // The text, or a Heap.
  std::uint8_t inline_size_ : 4 = 0;
  bool is_on_heap_ : 1 = false;
  bool has_room_ : 1 = false;  // The allocation is the size rounded up to a power of two.
  bool has_non_ascii_ : 1 = false;
};

}  // namespace bulkhead::dom
