// For a kernel without Landlock, where no file may be opened: the fonts are opened beforehand. The filter
// turns each openat() into SIGSYS, whose handler answers from those. The libraries cannot tell.
#pragma once

#include "common/result.h"

namespace bulkhead::sandbox {

// Call it once, before the filter is installed.
Status open_fonts_beforehand();

}  // namespace bulkhead::sandbox
