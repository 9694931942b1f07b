// Which names scripts may give to nodes: https://dom.spec.whatwg.org/#namespaces
// Each function returns the name, or throws an InvalidCharacterError.
#pragma once

#include <string>
#include <string_view>

#include "renderer-process/dom/name.h"
#include "renderer-process/js/idl.h"

namespace bulkhead::web {

dom::Name checked_attribute_name(std::string_view name);
dom::Name checked_element_name(std::string_view name);
std::string checked_doctype_name(std::string name);

// https://www.w3.org/TR/xml/#NT-Name, for the target of a processing instruction.
std::string checked_xml_name(std::string name);

// A namespace as scripts pass it. Null and the empty string both mean none.
using NamespaceArgument = js::Nullable<std::string>;

struct QualifiedName {
  dom::Name namespace_uri;
  dom::Name prefix;
  dom::Name local_name;
};

// https://dom.spec.whatwg.org/#validate-and-extract, which may also throw a NamespaceError. `check` is one of
// the first two functions above.
QualifiedName checked_qualified_name(const NamespaceArgument& namespace_uri, std::string_view name,
                                     dom::Name (*check)(std::string_view));

}  // namespace bulkhead::web
