// Documents that have no window, made from text. Nothing in them loads or runs. Main thread.
#pragma once

#include <string>

#include "renderer-process/dom/document.h"

namespace bulkhead::web {

js::Root<dom::Document> parse_html_document(std::string_view source, const Url& url);

// An error names its place.
Result<js::Root<dom::Document>> parse_xml_document(std::string_view source, const Url& url,
                                                   std::string content_type);

}  // namespace bulkhead::web
