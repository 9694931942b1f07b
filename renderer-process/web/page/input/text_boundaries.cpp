#include "renderer-process/web/page/input/text_boundaries.h"

#include <unicode/ubrk.h>
#include <unicode/utext.h>

#include <algorithm>

#include "common/check.h"
#include "renderer-process/dom/utf16.h"

namespace bulkhead::web {
namespace {

class Boundaries {
 public:
  Boundaries(UBreakIteratorType type, std::string_view text) : size_(text.size()) {
    UErrorCode error = U_ZERO_ERROR;
    text_.adoptInstead(utext_openUTF8(nullptr, text.data(), std::ssize(text), &error));
    iterator_.adoptInstead(ubrk_open(type, "", nullptr, 0, &error));
    BULKHEAD_CHECK(U_SUCCESS(error));
    ubrk_setUText(iterator_.getAlias(), text_.getAlias(), &error);
  }

  std::size_t before(std::size_t offset) {
    return offset == 0 ? 0 : ubrk_preceding(iterator_.getAlias(), static_cast<std::int32_t>(offset));
  }

  std::size_t after(std::size_t offset) {
    return offset >= size_ ? size_ : ubrk_following(iterator_.getAlias(), static_cast<std::int32_t>(offset));
  }

  // Whether what starts at this boundary is a word, rather than a space or punctuation.
  bool starts_word(std::size_t offset) {
    after(offset);
    return ubrk_getRuleStatus(iterator_.getAlias()) != UBRK_WORD_NONE;
  }

 private:
  std::size_t size_;
  icu::LocalUTextPointer text_;
  icu::LocalUBreakIteratorPointer iterator_;
};

// The offset, in the line that begins at `start`, that has the same column as `offset`.
std::size_t same_column_in(std::string_view text, std::size_t offset, std::size_t start) {
  const std::size_t own_start = line_start(text, offset);
  const std::uint32_t column = dom::utf16_length(text.substr(own_start, offset - own_start));
  return start + dom::byte_offset(text.substr(start, line_end(text, start) - start), column);
}

}  // namespace

std::size_t previous_character(std::string_view text, std::size_t offset) {
  return Boundaries(UBRK_CHARACTER, text).before(offset);
}

std::size_t next_character(std::string_view text, std::size_t offset) {
  return Boundaries(UBRK_CHARACTER, text).after(offset);
}

std::size_t previous_word_start(std::string_view text, std::size_t offset) {
  Boundaries words(UBRK_WORD, text);
  do {
    offset = words.before(offset);
  } while (offset > 0 && !words.starts_word(offset));
  return offset;
}

std::size_t next_word_end(std::string_view text, std::size_t offset) {
  Boundaries words(UBRK_WORD, text);
  while (offset < text.size() && !words.starts_word(offset)) {
    offset = words.after(offset);
  }
  return words.after(offset);
}

std::pair<std::size_t, std::size_t> word_around(std::string_view text, std::size_t offset) {
  Boundaries words(UBRK_WORD, text);
  const std::size_t end = words.after(offset);
  return {words.before(end), end};
}

std::size_t line_start(std::string_view text, std::size_t offset) {
  const std::size_t line_feed = text.substr(0, offset).rfind('\n');
  return line_feed == text.npos ? 0 : line_feed + 1;
}

std::size_t line_end(std::string_view text, std::size_t offset) {
  return std::min(text.find('\n', offset), text.size());
}

std::size_t line_above(std::string_view text, std::size_t offset) {
  const std::size_t start = line_start(text, offset);
  return start == 0 ? 0 : same_column_in(text, offset, line_start(text, start - 1));
}

std::size_t line_below(std::string_view text, std::size_t offset) {
  const std::size_t end = line_end(text, offset);
  return end == text.size() ? end : same_column_in(text, offset, end + 1);
}

}  // namespace bulkhead::web
