// Which names scripts may give to elements and attributes: https://dom.spec.whatwg.org/#namespaces
// Each returns the name, or throws an InvalidCharacterError.
#pragma once

#include <algorithm>
#include <string>

#include "common/text.h"
#include "renderer-process/js/exception.h"

namespace bulkhead::web {

inline std::string checked_name(std::string name, std::string_view forbidden) {
  const auto is_forbidden = [&](char c) {
    return c == '\0' || is_ascii_whitespace(c) || forbidden.find(c) != forbidden.npos;
  };
  if (name.empty() || std::ranges::any_of(name, is_forbidden)) {
    throw js::dom_exception("InvalidCharacterError", "'" + name + "' is not a valid name");
  }
  return name;
}

inline std::string checked_attribute_name(std::string name) {
  return checked_name(std::move(name), "/=>");
}

inline std::string checked_element_name(std::string name) {
  const bool starts_well = !name.empty() && (is_ascii_alpha(name[0]) || name[0] == ':' || name[0] == '_' ||
                                             static_cast<unsigned char>(name[0]) >= 0x80);
  const std::string forbidden = starts_well ? "/>" : name;
  return checked_name(std::move(name), forbidden);
}

}  // namespace bulkhead::web
