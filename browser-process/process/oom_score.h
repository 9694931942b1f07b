// Tells the kernel whom to kill first when memory runs out: hidden renderers, then visible ones, and only
// then the browser. Any thread.
#pragma once

namespace bulkhead {

enum class Importance { hidden, visible };

// Where /proc does not allow it, the process keeps the browser's score.
void adjust_oom_score(int pid, Importance importance);

}  // namespace bulkhead
