// The process that renderers are forked from. It starts the JavaScript engine once, so that they share those
// pages. It never has a second thread, and never sees a page.
#pragma once

#include "common/result.h"

namespace bulkhead::zygote {

// Serves the browser until it goes.
// Returns only in the zygote.
Status run();

}  // namespace bulkhead::zygote
