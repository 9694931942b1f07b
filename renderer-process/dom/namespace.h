// The namespace and prefix of an element or an attribute: https://infra.spec.whatwg.org/#namespaces
// There is one of each pair, which lives as long as its thread.
#pragma once

#include <string>
#include <string_view>

namespace bulkhead::dom {

inline constexpr std::string_view kHtmlNamespace = "http://www.w3.org/1999/xhtml";
inline constexpr std::string_view kSvgNamespace = "http://www.w3.org/2000/svg";
inline constexpr std::string_view kMathMlNamespace = "http://www.w3.org/1998/Math/MathML";
inline constexpr std::string_view kXlinkNamespace = "http://www.w3.org/1999/xlink";
inline constexpr std::string_view kXmlNamespace = "http://www.w3.org/XML/1998/namespace";
inline constexpr std::string_view kXmlnsNamespace = "http://www.w3.org/2000/xmlns/";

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
