// The fonts that are installed on this machine, as Fontconfig lists them.
#pragma once

#include <string>
#include <vector>

namespace bulkhead::text {

// Sorted, with each file once. Call it after warm_up_fonts().
std::vector<std::string> system_font_files();

}  // namespace bulkhead::text
