#include "renderer-process/sandbox/landlock.h"

#include <fcntl.h>
#include <linux/landlock.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cstdint>

#include "common/unique_fd.h"

namespace bulkhead::sandbox {
namespace {

constexpr const char* kReadableFolders[] = {kFontFolders[0], kFontFolders[1], "/usr/share/zoneinfo"};

// Every right of Landlock's first version. The rights added since then govern system calls that seccomp
// denies anyway.
constexpr std::uint64_t kAllRights = (LANDLOCK_ACCESS_FS_MAKE_SYM << 1) - 1;

}  // namespace

Status hide_files() {
  const landlock_ruleset_attr handled{.handled_access_fs = kAllRights};
  const UniqueFd rules(static_cast<int>(::syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0)));
  if (!rules) return system_error("create Landlock rules");

  for (const char* path : kReadableFolders) {
    const UniqueFd folder(::open(path, O_PATH | O_DIRECTORY | O_CLOEXEC));
    const landlock_path_beneath_attr rule{LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR,
                                          folder.get()};
    if (folder && ::syscall(SYS_landlock_add_rule, rules.get(), LANDLOCK_RULE_PATH_BENEATH, &rule, 0) != 0) {
      return system_error("add a Landlock rule");
    }
  }
  if (::syscall(SYS_landlock_restrict_self, rules.get(), 0) != 0) return system_error("apply Landlock rules");
  return {};
}

}  // namespace bulkhead::sandbox
