// Keeps the task manager on the terminal up to date. It never waits for the browser, so keys work even while
// that is stopped. It blocks the main thread.
#pragma once

#include "common/result.h"
#include "tools/shell-client/control_client.h"

namespace bulkhead::task_manager {

// Until the user quits. It is an error if the browser goes away first.
Status run_live_view(ControlClient& browser);

}  // namespace bulkhead::task_manager
