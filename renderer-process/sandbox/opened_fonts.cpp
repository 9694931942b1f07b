#include "renderer-process/sandbox/opened_fonts.h"

#include <fcntl.h>
#include <ucontext.h>

#include <algorithm>
#include <bit>
#include <cerrno>
#include <csignal>
#include <filesystem>
#include <map>
#include <ranges>
#include <vector>

#include "common/unique_fd.h"

namespace bulkhead::sandbox {
namespace {

// Each open font costs every renderer a descriptor, and a system may have thousands.
constexpr std::size_t kMostOpenedFonts = 256;

// The signal handler reads this, so it must not change once the filter is installed.
std::map<std::string, UniqueFd, std::less<>> opened_fonts;

bool is_behind_generic_families(const std::string& file) {
  const std::string name = std::filesystem::path(file).filename();
  return name.starts_with("Liberation") || name.starts_with("DejaVu");
}

// What openat() would return: a descriptor, or a negated errno. The duplicates share a file position, which
// does no harm, as fonts are mapped.
long answer_to_opening(std::string_view path) {
  const auto found = opened_fonts.find(path);
  if (found == opened_fonts.end()) return -EPERM;
  const int copy = ::dup(found->second.get());
  return copy >= 0 ? copy : -errno;
}

void on_trapped_open(int /*signal*/, siginfo_t* /*info*/, void* context) {
  mcontext_t& machine = static_cast<ucontext_t*>(context)->uc_mcontext;
#ifdef __aarch64__
  const auto path = machine.regs[1];
  auto& result = machine.regs[0];
#else
  const auto path = machine.gregs[REG_RSI];
  auto& result = machine.gregs[REG_RAX];
#endif
  result = answer_to_opening(std::bit_cast<const char*>(path));
}

}  // namespace

Status open_fonts_beforehand(std::vector<std::string> files) {
  std::ranges::stable_partition(files, is_behind_generic_families);
  for (const std::string& path : files | std::views::take(kMostOpenedFonts)) {
    if (UniqueFd file(::open(path.c_str(), O_RDONLY | O_CLOEXEC)); file) opened_fonts[path] = std::move(file);
  }
  struct sigaction action{};
  action.sa_sigaction = on_trapped_open;
  action.sa_flags = SA_SIGINFO;
  if (::sigaction(SIGSYS, &action, nullptr) != 0) return system_error("handle SIGSYS");
  return {};
}

}  // namespace bulkhead::sandbox
