#include "renderer-process/dom/namespace.h"

#include <map>
#include <utility>

namespace bulkhead::dom {

const Namespace& Namespace::of(std::string_view uri, std::string_view prefix) {
  if (prefix.empty() && uri.empty()) return kNoNamespace;
  if (prefix.empty() && uri == kHtmlNamespace) return kPlainHtml;
  static thread_local std::map<std::pair<std::string, std::string>, Namespace> known;
  auto& [names, space] = *known.try_emplace({std::string(uri), std::string(prefix)}).first;
  space = {names.first, names.second, uri == kHtmlNamespace};
  return space;
}

std::string Namespace::qualify(std::string_view local_name) const {
  return prefix.empty() ? std::string(local_name) : std::string(prefix).append(":").append(local_name);
}

}  // namespace bulkhead::dom
