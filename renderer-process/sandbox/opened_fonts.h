// For a kernel without Landlock, where no file may be opened: the fonts are opened beforehand. The filter
// turns each openat() into SIGSYS, whose handler returns a duplicate of the open font, if the path names one.
// So the font libraries need no change.
#pragma once

#include <string>
#include <vector>

#include "common/result.h"

namespace bulkhead::sandbox {

// Call it once, before the filter is installed.
Status open_fonts_beforehand(std::vector<std::string> files);

}  // namespace bulkhead::sandbox
