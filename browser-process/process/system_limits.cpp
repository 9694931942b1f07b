#include "browser-process/process/system_limits.h"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>

#include "browser-process/ui/numbers.h"
#include "common/file.h"
#include "common/text.h"

namespace bulkhead {
namespace {

namespace fs = std::filesystem;

// Lowers `lowest` to any limit in the files of that name from `top` down to `top/group`.
void lower_to_limits(std::optional<std::uint64_t>& lowest, const fs::path& top, fs::path group,
                     std::string_view file_name) {
  for (group = group.relative_path();; group = group.parent_path()) {
    const Result<std::string> text = read_file(top / group / file_name);
    const auto limit = text ? parse_number<std::uint64_t>(trim(*text)) : std::nullopt;  // Or "max".
    if (limit) lowest = std::min(*limit, lowest.value_or(*limit));
    if (group.empty()) return;
  }
}

}  // namespace

std::size_t process_limit_for_memory(std::uint64_t bytes) {
  constexpr std::uint64_t kBytesPerRenderer = std::uint64_t{85} << 20;
  constexpr std::uint64_t kLowestLimit = 3;
  return std::max(bytes / 2 / kBytesPerRenderer, kLowestLimit);
}

std::optional<std::uint64_t> cgroup_memory_limit(std::string_view membership, const fs::path& cgroup_root) {
  constexpr std::string_view kVersion2 = "0::";
  constexpr std::string_view kVersion1 = ":memory:";
  std::optional<std::uint64_t> lowest;
  for (const std::string_view line : split(membership, "\n")) {
    if (line.starts_with(kVersion2)) {
      lower_to_limits(lowest, cgroup_root, line.substr(kVersion2.size()), "memory.max");
    } else if (const std::size_t at = line.find(kVersion1); at != std::string_view::npos) {
      lower_to_limits(lowest, cgroup_root / "memory", line.substr(at + kVersion1.size()),
                      "memory.limit_in_bytes");
    }
  }
  return lowest;
}

std::size_t default_process_limit() {
  const std::uint64_t ram = static_cast<std::uint64_t>(::sysconf(_SC_PHYS_PAGES)) * ::sysconf(_SC_PAGESIZE);
  const Result<std::string> membership = read_file("/proc/self/cgroup");
  const auto limit = membership ? cgroup_memory_limit(*membership, "/sys/fs/cgroup") : std::nullopt;
  return process_limit_for_memory(std::min(ram, limit.value_or(ram)));
}

void raise_descriptor_limit() {
  rlimit limit{};
  if (::getrlimit(RLIMIT_NOFILE, &limit) != 0) return;
  limit.rlim_cur = limit.rlim_max;
  ::setrlimit(RLIMIT_NOFILE, &limit);
}

}  // namespace bulkhead
