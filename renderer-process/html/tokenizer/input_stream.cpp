#include "renderer-process/html/tokenizer/input_stream.h"

#include <algorithm>
#include <utility>

namespace bulkhead::html {

// https://infra.spec.whatwg.org/#normalize-newlines
void InputStream::Segment::append(std::string_view more) {
  while (!more.empty()) {
    if (std::exchange(ended_in_carriage_return, false) && more.front() == '\n') more.remove_prefix(1);
    const std::size_t carriage_return = more.find('\r');
    text += more.substr(0, carriage_return);
    if (carriage_return == std::string_view::npos) return;
    text += '\n';
    ended_in_carriage_return = true;
    more.remove_prefix(carriage_return + 1);
  }
}

void InputStream::append(std::string_view text) {
  Segment& source = segments_.front();
  // Waiting until half has been read keeps the total of what is moved linear.
  if (source.offset > source.text.size() / 2) {
    position();
    source.text.erase(0, source.offset);
    position_offset_ -= std::exchange(source.offset, 0);
  }
  source.append(text);
}

void InputStream::pop_insertion_point() {
  const Segment written = std::move(segments_.back());
  segments_.pop_back();
  const std::string_view rest = written.unread();
  if (rest.empty()) return;

  // What is left of the written text goes in the room that has been read already, if it fits.
  position();
  Segment& next = segments_.back();
  const std::size_t reused = std::min(rest.size(), next.offset);
  next.offset -= reused;
  next.text.replace(next.offset, reused, rest);
  if (segments_.size() == 1) position_offset_ += rest.size() - reused;
}

TextPosition InputStream::position() {
  const Segment& source = segments_.front();
  if (source.offset <= position_offset_) return position_;
  std::string_view read =
      std::string_view(source.text).substr(position_offset_, source.offset - position_offset_);
  position_offset_ = source.offset;
  for (std::size_t end = read.find('\n'); end != std::string_view::npos; end = read.find('\n')) {
    position_ = {.line = position_.line + 1};
    read.remove_prefix(end + 1);
  }
  position_.column += std::ranges::count_if(read, [](char byte) { return (byte & 0xc0) != 0x80; });
  return position_;
}

}  // namespace bulkhead::html
