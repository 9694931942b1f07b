// Finds the end of a run of ordinary text, so that the tokenizer can copy the run at once.
#pragma once

#include <cstddef>
#include <string_view>

namespace bulkhead::html {

// The bytes that end a run. NUL is always among them, as every state treats it specially.
class ByteSet {
 public:
  constexpr explicit ByteSet(std::string_view members) {
    for (const char member : members) {
      is_member_[static_cast<unsigned char>(member)] = true;
    }
  }

  // The start of `text`, up to the first member.
  std::string_view run_in(std::string_view text) const {
    const char* const end = text.data() + text.size();
    const char* next = text.data();
    while (next != end && !is_member_[static_cast<unsigned char>(*next)]) {
      ++next;
    }
    return {text.data(), next};
  }

 private:
  bool is_member_[256] = {true};
};

}  // namespace bulkhead::html
