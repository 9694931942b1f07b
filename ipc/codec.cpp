#include "ipc/codec.h"

namespace bulkhead::ipc {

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

std::string_view Decoder::read_text() {
  return take(read_number<std::uint32_t>());
}

Url Decoder::read_url() {
  Result<Url> url = Url::parse(read_text());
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
  if (!unread_.empty() || descriptors_read_ != packet_.descriptors.size()) reject("it has data left over");
  if (problem_ != nullptr) return fail("malformed message: {}", problem_);
  return {};
}

}  // namespace bulkhead::ipc
