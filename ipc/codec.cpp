#include "ipc/codec.h"

#include <utility>

namespace bulkhead::ipc {
namespace {

// A string shorter than this is cheaper to copy into a packet than to move there as its `long_text`.
constexpr std::size_t kShortestLongText = 512;

// Written in place of a string's length if the string is the packet's `long_text`.
constexpr std::uint32_t kInLongText = 0xffff'ffff;

}  // namespace

void Encoder::write_text(std::string_view text) {
  write_number(static_cast<std::uint32_t>(text.size()));
  packet_.bytes += text;
}

void Encoder::write_string(std::string& text) {
  if (long_text_ == LongText::copy || text.size() < kShortestLongText || !packet_.long_text.empty())
    return write_text(text);
  write_number(kInLongText);
  packet_.long_text = std::move(text);
}

void Decoder::reject(const char* problem) {
  if (problem_ == nullptr) problem_ = problem;
  unread_ = {};
}

std::string_view Decoder::take(std::size_t size) {
  if (size > unread_.size()) {
    reject("it is cut short");
    return {};
  }
  const std::string_view taken = unread_.substr(0, size);
  unread_.remove_prefix(size);
  return taken;
}

std::uint8_t Decoder::read_choice(std::size_t choices) {
  const auto choice = read_number<std::uint8_t>();
  if (choice < choices) return choice;
  reject("a value is out of range");
  return 0;
}

std::uint32_t Decoder::read_count() {
  const auto count = read_number<std::uint32_t>();
  if (count <= kMostElements) return count;
  reject("a list is too long");
  return 0;
}

std::string Decoder::read_string() {
  const auto size = read_number<std::uint32_t>();
  if (size == kInLongText && !packet_.long_text.empty()) return std::exchange(packet_.long_text, {});
  return std::string(take(size));
}

Url Decoder::read_url() {
  Result<Url> url = Url::parse(take(read_number<std::uint32_t>()));
  if (url) return std::move(*url);
  reject("a URL is invalid");
  return {};
}

UniqueFd Decoder::read_descriptor() {
  if (descriptors_read_ < packet_.descriptors.size())
    return std::move(packet_.descriptors[descriptors_read_++]);
  reject("a descriptor is missing");
  return {};
}

Status Decoder::finish() {
  if (!unread_.empty() || !packet_.long_text.empty() || descriptors_read_ != packet_.descriptors.size())
    reject("it has data left over");
  if (problem_ != nullptr) return fail("malformed message: {}", problem_);
  return {};
}

}  // namespace bulkhead::ipc
