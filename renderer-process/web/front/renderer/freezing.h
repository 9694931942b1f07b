// Stops and restarts a hidden page: https://wicg.github.io/page-lifecycle/#changing-frozenness. Main thread.
#pragma once

#include "renderer-process/web/page/frames/frame_scope.h"

namespace bulkhead::web {

// The page hears of it in a task, as `freeze` or `resume`. The shell can still run scripts in a frozen page.
void set_frozen(FrameScope& scope, bool frozen);

}  // namespace bulkhead::web
