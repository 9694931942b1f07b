// Which names scripts may give to elements and attributes: https://dom.spec.whatwg.org/#namespaces
// Each returns the name, or throws an InvalidCharacterError.
#pragma once

#include <algorithm>
#include <string>

#include "common/text.h"
#include "renderer-process/dom/namespace.h"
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

struct QualifiedName {
  const dom::Namespace& space;
  std::string local_name;
};

// https://dom.spec.whatwg.org/#validate-and-extract. `check` is one of the above.
inline QualifiedName checked_qualified_name(const js::Value& namespace_uri, const std::string& name,
                                            std::string (*check)(std::string)) {
  const std::string uri = namespace_uri.is_nullish() ? "" : namespace_uri.to_string();
  const std::size_t colon = name.find(':');
  const std::string prefix = colon == name.npos ? "" : checked_name(name.substr(0, colon), "/>");
  std::string local_name = check(colon == name.npos ? name : name.substr(colon + 1));
  const bool is_xmlns = name == "xmlns" || prefix == "xmlns";
  if ((!prefix.empty() && uri.empty()) || (prefix == "xml" && uri != dom::kXmlNamespace) ||
      is_xmlns != (uri == dom::kXmlnsNamespace)) {
    throw js::dom_exception("NamespaceError", "'" + name + "' cannot be in the namespace '" + uri + "'");
  }
  return {dom::Namespace::of(uri, prefix), std::move(local_name)};
}

}  // namespace bulkhead::web
