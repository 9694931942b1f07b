#include "browser-process/network/response.h"

#include "common/text.h"

namespace bulkhead {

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
