// Making a renderer the browser's child, so that it outlives the zygote but not the browser.
#pragma once

#include <sys/types.h>

#include "common/result.h"

namespace bulkhead::zygote {

// Returns once the calling thread is the only one, as a fork requires. Pango looks fonts up on threads that
// cannot be joined.
void wait_for_other_threads();

// Like fork(), but the new process is a child of this one's parent. Zero in the new process.
Result<pid_t> fork_sibling();

// Has the kernel kill this process when the thread that started it ends, and exits if `parent` already has.
void die_with_parent(pid_t parent);

}  // namespace bulkhead::zygote
