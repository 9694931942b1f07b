// An element's attribute: https://dom.spec.whatwg.org/#concept-attribute. Attr is the node that shows one to
// scripts.
#pragma once

#include <string_view>
#include <utility>

#include "renderer-process/dom/name.h"
#include "renderer-process/dom/namespace.h"

namespace bulkhead::dom {

struct Attribute {
  Attribute(Name qualified_name, Name text, Name uri = {})
      : name(std::move(qualified_name)), value(std::move(text)), namespace_uri(std::move(uri)) {}

  // Only an attribute in a namespace has a prefix. In any other, a colon is part of the local name.
  std::string_view prefix() const {
    const std::size_t colon = namespace_uri.empty() ? std::string_view::npos : name.view().find(':');
    return name.view().substr(0, colon == std::string_view::npos ? 0 : colon);
  }
  std::string_view local_name() const {
    return name.view().substr(prefix().empty() ? 0 : prefix().size() + 1);
  }

  Name name;  // With its prefix, if it has one.
  Name value;
  Name namespace_uri;
};

}  // namespace bulkhead::dom
