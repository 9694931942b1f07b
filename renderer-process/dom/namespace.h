// The namespaces that the browser knows: https://infra.spec.whatwg.org/#namespaces. The empty Name is none.
#pragma once

#include "renderer-process/dom/name.h"

namespace bulkhead::dom {

inline constexpr Name kHtmlNamespace = "http://www.w3.org/1999/xhtml"_name;
inline constexpr Name kSvgNamespace = "http://www.w3.org/2000/svg"_name;
inline constexpr Name kMathMlNamespace = "http://www.w3.org/1998/Math/MathML"_name;
inline constexpr Name kXlinkNamespace = "http://www.w3.org/1999/xlink"_name;
inline constexpr Name kXmlNamespace = "http://www.w3.org/XML/1998/namespace"_name;
inline constexpr Name kXmlnsNamespace = "http://www.w3.org/2000/xmlns/"_name;

}  // namespace bulkhead::dom
