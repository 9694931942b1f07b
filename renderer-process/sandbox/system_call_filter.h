// The seccomp half of the sandbox: a list of the system calls that a renderer may make. Any other fails with
// EPERM.
#pragma once

#include <linux/filter.h>

#include <vector>

#include "common/result.h"

namespace bulkhead::sandbox {

// seccomp cannot see a path, so files may be opened only if Landlock decides which. Otherwise the
// attempt raises SIGSYS, for opened_fonts.h to answer.
enum class FileAccess { trapped, read_only };

class SystemCallFilter {
 public:
  static Result<SystemCallFilter> compile(FileAccess files);

  // On the calling thread and those that it starts later. It needs no_new_privs.
  Status install() const;

 private:
  std::vector<sock_filter> program_;
};

}  // namespace bulkhead::sandbox
