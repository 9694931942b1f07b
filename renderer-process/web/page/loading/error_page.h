#pragma once

#include <string_view>

namespace bulkhead::web {

// The text of error_page.html. The build puts it in the program, as a renderer cannot read files.
extern const std::string_view kErrorPageHtml;

}  // namespace bulkhead::web
