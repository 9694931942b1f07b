#include "renderer-process/sandbox/sandbox.h"

#include <sys/prctl.h>
#include <sys/resource.h>

#include <algorithm>

#include "common/lazy_library.h"
#include "common/log.h"
#include "common/sanitizers.h"
#include "renderer-process/sandbox/landlock.h"
#include "renderer-process/sandbox/opened_fonts.h"

namespace bulkhead::sandbox {

namespace {

Status lower_limit(decltype(RLIMIT_DATA) resource, rlim_t most) {
  rlimit limit{};
  if (::getrlimit(resource, &limit) != 0) return system_error("read the memory limit");
  limit.rlim_cur = limit.rlim_max = std::min(limit.rlim_cur, most);
  if (::setrlimit(resource, &limit) != 0) return system_error("limit memory");
  return {};
}

}  // namespace

Sandbox::Sandbox(std::vector<std::string> font_files)
    : font_files_(std::move(font_files)), file_rules_(make_file_rules(font_files_)) {}

Result<msg::SandboxLevel> Sandbox::enter() {
  const auto failure = [](const Error& cause) {
    return fail("cannot enter the sandbox ({}); --no-sandbox runs pages without it", cause.message);
  };
  if (::prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0) return failure(system_error("give up new privileges"));

  const Status files_hidden =
      file_rules_ ? apply_file_rules(UniqueFd(std::move(*file_rules_))) : file_rules_.error();
  if (!files_hidden) {
    log::info("no file can be opened, as Landlock is not in use: {}", files_hidden.error().message);
    LazyLibrary::load_all();
    if (const Status opened = open_fonts_beforehand(font_files_); !opened) return failure(opened.error());
  }

  const Result<SystemCallFilter>& filter = files_hidden ? with_landlock_ : without_landlock_;
  if (!filter) return failure(filter.error());
  if (const Status installed = filter->install(); !installed) return failure(installed.error());
  return files_hidden ? msg::SandboxLevel::seccomp_and_landlock : msg::SandboxLevel::seccomp;
}

Status limit_memory() {
  // To the kernel, a region of shared memory is a file.
  if (Status limited = lower_limit(RLIMIT_FSIZE, kLargestRegionBytes); !limited) return limited;
  if (kHasSanitizer) return {};  // Its shadow memory would count, and is terabytes.
  // RLIMIT_DATA counts writable memory, and not the address space that the JIT and WebAssembly only reserve.
  return lower_limit(RLIMIT_DATA, kMemoryLimitBytes);
}

}  // namespace bulkhead::sandbox
