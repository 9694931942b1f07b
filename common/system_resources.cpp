#include "common/system_resources.h"

#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <climits>
#include <utility>

#include "common/file.h"
#include "common/numbers.h"
#include "common/text.h"

namespace bulkhead {
namespace {

namespace fs = std::filesystem;

std::uint64_t ram_bytes() {
  return static_cast<std::uint64_t>(::sysconf(_SC_PHYS_PAGES)) * ::sysconf(_SC_PAGESIZE);
}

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

std::optional<std::uint64_t> own_memory_limit_bytes() {
  const Result<std::string> membership = read_file("/proc/self/cgroup");
  const auto limit = membership ? cgroup_memory_limit(*membership, "/sys/fs/cgroup") : std::nullopt;
  return limit < ram_bytes() ? limit : std::nullopt;
}

std::uint64_t usable_memory_bytes() {
  return own_memory_limit_bytes().value_or(ram_bytes());
}

std::uint64_t raise_descriptor_limit() {
  rlimit limit{};
  ::getrlimit(RLIMIT_NOFILE, &limit);
  const rlimit raised{.rlim_cur = limit.rlim_max, .rlim_max = limit.rlim_max};
  return ::setrlimit(RLIMIT_NOFILE, &raised) == 0 ? raised.rlim_cur : limit.rlim_cur;
}

std::uint64_t descriptor_limit() {
  rlimit limit{};
  ::getrlimit(RLIMIT_NOFILE, &limit);
  return limit.rlim_cur;
}

Status check_spare_descriptors(int wanted) {
  const std::uint64_t limit = descriptor_limit();
  // The kernel hands out the lowest number that is free, so the highest are nearly always unused.
  int unused = 0;
  for (int fd = static_cast<int>(std::min<std::uint64_t>(limit, INT_MAX)) - 1; fd >= 0; --fd) {
    if (::fcntl(fd, F_GETFD) < 0 && ++unused > wanted) return {};
  }
  return fail("Too many open files, of the {} that `ulimit -Hn` allows", limit);
}

}  // namespace bulkhead
