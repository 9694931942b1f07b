// The text that the tokenizer has yet to read:
// https://html.spec.whatwg.org/multipage/parsing.html#the-input-stream It is UTF-8 that may hold lone
// surrogates, and may be cut anywhere, even inside a character.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace bulkhead::html {

struct TextPosition {
  unsigned line = 1;
  unsigned column = 1;
};

class InputStream {
 public:
  // Adds to the end of the document's source.
  void append(std::string_view text);
  void close() { is_closed_ = true; }

  // Puts an insertion point before the next character. Reading stops there until it is popped.
  void push_insertion_point() { segments_.emplace_back(); }
  void pop_insertion_point();
  std::size_t insertion_point_count() const { return segments_.size() - 1; }

  // Adds before the innermost insertion point, or at the end if there is none.
  void insert(std::string_view text) { segments_.back().append(text); }

  // What can be read now. Any change to the stream, but for advance(), invalidates it.
  std::string_view available() const { return segments_.back().unread(); }
  void advance(std::size_t count) { segments_.back().offset += count; }

  // Whether the end of available() is the end of the file.
  bool is_complete() const { return is_closed_ && segments_.size() == 1; }

  // Where the next character is in the document's source. Inserted text takes up no room.
  TextPosition position();

 private:
  struct Segment {
    std::string_view unread() const { return {text.data() + offset, text.size() - offset}; }
    void append(std::string_view more);

    std::string text;
    std::size_t offset = 0;
    bool ended_in_carriage_return = false;
  };

  // The document's source, and then what was written before each insertion point.
  std::vector<Segment> segments_{1};
  bool is_closed_ = false;
  TextPosition position_;
  std::size_t position_offset_ = 0;  // The place in the first segment that `position_` describes.
};

}  // namespace bulkhead::html
