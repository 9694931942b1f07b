// The namespaces that the browser knows: https://infra.spec.whatwg.org/#namespaces. The empty Name is none.
#pragma once

#include <string>
#include <string_view>

#include "renderer-process/dom/name.h"

namespace bulkhead::dom {

inline constexpr Name kHtmlNamespace = "http://www.w3.org/1999/xhtml"_name;
inline constexpr Name kSvgNamespace = "http://www.w3.org/2000/svg"_name;
inline constexpr Name kMathMlNamespace = "http://www.w3.org/1998/Math/MathML"_name;
inline constexpr Name kXlinkNamespace = "http://www.w3.org/1999/xlink"_name;
inline constexpr Name kXmlNamespace = "http://www.w3.org/XML/1998/namespace"_name;
inline constexpr Name kXmlnsNamespace = "http://www.w3.org/2000/xmlns/"_name;

// TRANSITIONAL
struct Namespace {
  static const Namespace& of(std::string_view uri, std::string_view prefix = {});

  std::string qualify(std::string_view local_name) const;

  std::string_view uri;  // Both are empty for none.
  std::string_view prefix;
  bool is_html = false;
};

inline constexpr Namespace kNoNamespace;
inline constexpr Namespace kPlainHtml{.uri = kHtmlNamespace, .is_html = true};

}  // namespace bulkhead::dom
