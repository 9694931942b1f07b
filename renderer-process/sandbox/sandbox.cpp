#include "renderer-process/sandbox/sandbox.h"

#include <sys/prctl.h>
#include <sys/resource.h>

#include <algorithm>

#include "common/log.h"
#include "common/sanitizers.h"
#include "renderer-process/sandbox/landlock.h"
#include "renderer-process/sandbox/opened_fonts.h"

namespace bulkhead::sandbox {

Result<msg::SandboxLevel> Sandbox::enter() const {
  const auto failure = [](const Error& cause) {
    return fail("cannot enter the sandbox ({}); --no-sandbox runs pages without it", cause.message);
  };
  if (::prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0) return failure(system_error("give up new privileges"));

  const Status files_hidden = hide_files();
  if (!files_hidden) {
    log::info("no file can be opened, as Landlock is not in use: {}", files_hidden.error().message);
    if (const Status opened = open_fonts_beforehand(); !opened) return failure(opened.error());
  }

  const Result<SystemCallFilter>& filter = files_hidden ? with_landlock_ : without_landlock_;
  if (!filter) return failure(filter.error());
  if (const Status installed = filter->install(); !installed) return failure(installed.error());
  return files_hidden ? msg::SandboxLevel::seccomp_and_landlock : msg::SandboxLevel::seccomp;
}

Status limit_memory() {
  if (kHasSanitizer) return {};  // Its shadow memory would count, and is terabytes.
  // RLIMIT_DATA counts writable memory, and not the address space that the JIT and WebAssembly only reserve.
  rlimit limit{};
  if (::getrlimit(RLIMIT_DATA, &limit) != 0) return system_error("read the memory limit");
  limit.rlim_cur = limit.rlim_max = std::min<rlim_t>(limit.rlim_cur, kMemoryLimitBytes);
  if (::setrlimit(RLIMIT_DATA, &limit) != 0) return system_error("limit memory");
  return {};
}

}  // namespace bulkhead::sandbox
