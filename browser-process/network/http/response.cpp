#include "browser-process/network/http/response.h"

#include <algorithm>

#include "common/text.h"

namespace bulkhead {

std::optional<std::string> header_value(const Headers& headers, std::string_view name) {
  std::optional<std::string> joined;
  for (const msg::Header& header : headers) {
    if (!equals_ignoring_case(header.name, name)) continue;
    (joined ? joined->append(", ") : joined.emplace()) += header.value;
  }
  return joined;
}

void remove_header(Headers& headers, std::string_view name) {
  std::erase_if(headers, [&](const msg::Header& header) { return equals_ignoring_case(header.name, name); });
}

std::size_t size_of(const Headers& headers) {
  std::size_t size = 0;
  for (const msg::Header& header : headers) {
    size += sizeof header + header.name.size() + header.value.size();
  }
  return size;
}

bool ResponseHead::lists(std::string_view name, std::string_view lower_case_item) const {
  return std::ranges::count(list(name), lower_case_item) > 0;
}

std::vector<std::string_view> ResponseHead::values(std::string_view name) const {
  std::vector<std::string_view> found;
  for (const msg::Header& header : headers) {
    if (equals_ignoring_case(header.name, name)) found.emplace_back(header.value);
  }
  return found;
}

std::vector<std::string> ResponseHead::list(std::string_view name) const {
  std::vector<std::string> items;
  for (const std::string_view value : values(name)) {
    for (const std::string_view item : split(value, ", \t")) {
      items.push_back(to_ascii_lower(item));
    }
  }
  return items;
}

}  // namespace bulkhead
