#include "tools/experiments/runner/kernel_figures.h"

#include <algorithm>
#include <ctime>
#include <filesystem>
#include <map>
#include <vector>

#include "common/file.h"
#include "common/numbers.h"
#include "common/system_resources.h"
#include "common/text.h"

namespace bulkhead::experiments {
namespace {

// From a file with lines such as "Pss:   1024 kB"; see proc(5).
std::optional<double> labelled_number(const std::string& path, std::string_view label) {
  const Result<std::string> text = read_file(path);
  const std::size_t at = text ? text->find(fmt::format("\n{}:", label)) : std::string::npos;
  if (at == std::string::npos) return std::nullopt;
  const std::vector<std::string_view> words = split(std::string_view(*text).substr(at));
  return words.size() > 1 ? parse_number<double>(words[1]) : std::nullopt;
}

std::optional<double> status_number(pid_t pid, std::string_view label) {
  return labelled_number(fmt::format("/proc/{}/status", pid), label);
}

std::vector<pid_t> process_tree(pid_t root) {
  std::map<pid_t, std::vector<pid_t>> children;
  std::error_code ignored;
  for (std::filesystem::directory_iterator entry("/proc", ignored);
       entry != std::filesystem::directory_iterator(); entry.increment(ignored)) {
    const std::optional<pid_t> pid = parse_number<pid_t>(entry->path().filename().string());
    if (pid) children[static_cast<pid_t>(status_number(*pid, "PPid").value_or(0))].push_back(*pid);
  }
  std::vector<pid_t> tree{root};
  for (std::size_t at = 0; at < tree.size(); ++at) {
    std::ranges::copy(children[tree[at]], std::back_inserter(tree));
  }
  return tree;
}

}  // namespace

Result<double> pss_mib_of(pid_t pid) {
  const std::optional<double> kib = labelled_number(fmt::format("/proc/{}/smaps_rollup", pid), "Pss");
  if (!kib) return fail("the memory of process {} cannot be read", pid);
  return *kib / 1024;
}

Result<double> total_pss_mib(pid_t root) {
  double total = 0;
  for (const pid_t pid : process_tree(root)) {
    const Result<double> pss = pss_mib_of(pid);
    // One that has just ended has no memory. To leave out any other would pass for a saving.
    if (!pss && (pid == root || status_number(pid, "VmRSS"))) return pss;
    if (pss) total += *pss;
  }
  return total;
}

int thread_count(pid_t pid) {
  return static_cast<int>(status_number(pid, "Threads").value_or(0));
}

double cpu_ms_of(pid_t pid) {
  clockid_t clock{};
  timespec used{};
  if (::clock_getcpuclockid(pid, &clock) != 0 || ::clock_gettime(clock, &used) != 0) return 0;
  return static_cast<double>(used.tv_sec) * 1e3 + static_cast<double>(used.tv_nsec) / 1e6;
}

double available_memory_mib() {
  const double usable_kib = static_cast<double>(usable_memory_bytes()) / 1024;
  return std::min(usable_kib, labelled_number("/proc/meminfo", "MemAvailable").value_or(usable_kib)) / 1024;
}

}  // namespace bulkhead::experiments
