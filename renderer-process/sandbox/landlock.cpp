#include "renderer-process/sandbox/landlock.h"

#include <fcntl.h>
#include <linux/landlock.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <map>

namespace bulkhead::sandbox {
namespace {

namespace fs = std::filesystem;

// One rule for a folder spares a rule for each of the thousands of fonts that it may hold.
constexpr const char* kReadableFolders[] = {"/usr/share/fonts/", "/usr/local/share/fonts/",
                                            "/usr/share/zoneinfo/"};

// Every right of Landlock's first version. The rights added since then govern system calls that seccomp
// denies anyway.
constexpr std::uint64_t kAllRights = (LANDLOCK_ACCESS_FS_MAKE_SYM << 1) - 1;

// A path that does not exist needs no rule.
bool allow(const UniqueFd& rules, const char* path, std::uint64_t rights) {
  const UniqueFd target(::open(path, O_PATH | O_CLOEXEC));
  const landlock_path_beneath_attr rule{rights, target.get()};
  return !target || ::syscall(SYS_landlock_add_rule, rules.get(), LANDLOCK_RULE_PATH_BENEATH, &rule, 0) == 0;
}

// Landlock judges a link by where it leads. `known` spares resolving a folder again for each of its files.
bool is_in_readable_folder(const fs::path& file, std::map<std::string, bool>& known) {
  std::error_code error;
  const auto [folder, is_new] = known.try_emplace(file.parent_path());
  if (is_new) {
    const std::string real = fs::canonical(folder->first, error) / "";
    folder->second =
        std::ranges::any_of(kReadableFolders, [&](const char* top) { return real.starts_with(top); });
  }
  return folder->second && !fs::is_symlink(file, error);
}

}  // namespace

Result<UniqueFd> make_file_rules(const std::vector<std::string>& font_files) {
  const landlock_ruleset_attr handled{.handled_access_fs = kAllRights};
  UniqueFd rules(static_cast<int>(::syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0)));
  if (!rules) return system_error("create Landlock rules");

  for (const char* folder : kReadableFolders) {
    if (!allow(rules, folder, LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR))
      return system_error("add a Landlock rule");
  }
  // For the libraries that are loaded on first use. They are the system's, and hold nothing of the user's.
  if (!allow(rules, BULKHEAD_LIBRARY_FOLDER, LANDLOCK_ACCESS_FS_READ_FILE))
    return system_error("add a Landlock rule");
  std::map<std::string, bool> known_folders;
  for (const std::string& file : font_files) {
    if (!is_in_readable_folder(file, known_folders) &&
        !allow(rules, file.c_str(), LANDLOCK_ACCESS_FS_READ_FILE))
      return system_error("add a Landlock rule");
  }
  return rules;
}

Status apply_file_rules(const UniqueFd& rules) {
  if (::syscall(SYS_landlock_restrict_self, rules.get(), 0) != 0) return system_error("apply Landlock rules");
  return {};
}

}  // namespace bulkhead::sandbox
