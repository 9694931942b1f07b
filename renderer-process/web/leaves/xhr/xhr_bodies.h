// What an XMLHttpRequest makes of the bodies that it sends and receives.
#pragma once

#include "renderer-process/dom/document.h"
#include "renderer-process/web/services/fetch/body.h"

namespace bulkhead::web {

using XhrBodyInit = std::variant<js::Root<dom::Document>, WholeBodyInit>;

// Like extract_body(), but it takes a document too. https://xhr.spec.whatwg.org/#the-send()-method
std::string extract_xhr_body(const XhrBodyInit& init, Headers& headers);

enum class XhrResponseType { unset, array_buffer, blob, document, json, text };
constexpr auto idl_names(XhrResponseType /*tag*/) {
  return js::names("", "arraybuffer", "blob", "document", "json", "text");
}

struct XhrResponse {
  std::string text() const;
  // For any responseType but the two that mean text. Null if the bytes are not of that type.
  js::Value converted_to(XhrResponseType response_type) const;
  // Null unless it is well-formed XML, or HTML where that is allowed.
  js::Value document(bool allows_html) const;
  std::optional<std::string> encoding() const;

  const std::string& bytes;
  std::string content_type;  // After overrideMimeType().
  std::string sent_type;     // Its charset counts if the other has none.
  std::string url;
};

}  // namespace bulkhead::web
