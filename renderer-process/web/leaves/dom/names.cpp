#include "renderer-process/web/leaves/dom/names.h"

#include <fmt/format.h>
#include <unicode/utf8.h>

#include <algorithm>
#include <span>
#include <utility>

#include "common/text.h"
#include "renderer-process/dom/namespace.h"
#include "renderer-process/js/exception.h"

namespace bulkhead::web {
namespace {

using CodePointRange = std::pair<UChar32, UChar32>;

constexpr CodePointRange kXmlNameStarts[] = {
    {':', ':'},       {'A', 'Z'},       {'_', '_'},       {'a', 'z'},
    {0xc0, 0xd6},     {0xd8, 0xf6},     {0xf8, 0x2ff},    {0x370, 0x37d},
    {0x37f, 0x1fff},  {0x200c, 0x200d}, {0x2070, 0x218f}, {0x2c00, 0x2fef},
    {0x3001, 0xd7ff}, {0xf900, 0xfdcf}, {0xfdf0, 0xfffd}, {0x10000, 0xeffff}};
constexpr CodePointRange kLaterInXmlNames[] = {
    {'-', '.'}, {'0', '9'}, {0xb7, 0xb7}, {0x300, 0x36f}, {0x203f, 0x2040}};

bool is_in_ranges(UChar32 code, std::span<const CodePointRange> ranges) {
  return std::ranges::any_of(ranges,
                             [=](const auto& range) { return code >= range.first && code <= range.second; });
}

void require_valid(bool is_valid, std::string_view name) {
  if (!is_valid)
    throw js::dom_exception("InvalidCharacterError", fmt::format("'{}' is not a valid name", name));
}

// Whitespace and U+0000 are forbidden in every name.
bool is_free_of(std::string_view name, std::string_view forbidden) {
  return std::ranges::none_of(name, [&](char c) {
    return !is_ascii_alpha(c) && (c == '\0' || is_ascii_whitespace(c) || forbidden.find(c) != forbidden.npos);
  });
}

bool may_start_unusual_name(char c) {
  return c == ':' || c == '_' || static_cast<unsigned char>(c) >= 0x80;
}

bool is_valid_element_name(std::string_view name) {
  if (name.empty()) return false;
  if (is_ascii_alpha(name[0])) return is_free_of(name, "/>");
  return may_start_unusual_name(name[0]) && std::ranges::all_of(name, [](char c) {
           return may_start_unusual_name(c) || is_ascii_alpha(c) || is_ascii_digit(c) || c == '-' || c == '.';
         });
}

}  // namespace

dom::Name checked_attribute_name(std::string_view name) {
  require_valid(!name.empty() && is_free_of(name, "/=>"), name);
  return dom::Name(name);
}

dom::Name checked_element_name(std::string_view name) {
  require_valid(is_valid_element_name(name), name);
  return dom::Name(name);
}

std::string checked_doctype_name(std::string name) {
  require_valid(is_free_of(name, ">"), name);
  return name;
}

std::string checked_xml_name(std::string name) {
  require_valid(!name.empty(), name);
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(name.data());
  for (std::size_t at = 0; at < name.size();) {
    const bool is_first = at == 0;
    UChar32 code = 0;
    U8_NEXT(bytes, at, name.size(), code);
    require_valid(is_in_ranges(code, kXmlNameStarts) || (!is_first && is_in_ranges(code, kLaterInXmlNames)),
                  name);
  }
  return name;
}

QualifiedName checked_qualified_name(const NamespaceArgument& namespace_uri, std::string_view name,
                                     dom::Name (*check)(std::string_view)) {
  const dom::Name uri(namespace_uri.value_or(""));
  const std::size_t colon = name.find(':');
  const std::string_view prefix = name.substr(0, colon == name.npos ? 0 : colon);
  require_valid(colon != 0 && is_free_of(prefix, "/>"), name);
  dom::Name local_name = check(colon == name.npos ? name : name.substr(colon + 1));
  const bool is_xmlns = name == "xmlns" || prefix == "xmlns";
  if ((!prefix.empty() && uri.empty()) || (prefix == "xml" && uri != dom::kXmlNamespace) ||
      is_xmlns != (uri == dom::kXmlnsNamespace)) {
    throw js::dom_exception("NamespaceError",
                            fmt::format("'{}' cannot be in the namespace '{}'", name, uri.view()));
  }
  return {uri, dom::Name(prefix), std::move(local_name)};
}

}  // namespace bulkhead::web
