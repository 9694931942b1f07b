#include "common/process_stats.h"

#include <unistd.h>

#include <algorithm>
#include <ctime>
#include <filesystem>
#include <map>

#include "common/file.h"
#include "common/numbers.h"
#include "common/system_resources.h"
#include "common/text.h"

namespace bulkhead {
namespace {

// The fields that we use of a process's or a thread's `stat` file.
struct TaskStat {
  std::string name;
  char state = 0;
  int parent = 0;
  std::uint64_t cpu_ticks = 0;
};

std::optional<TaskStat> read_stat(const std::string& folder) {
  const Result<std::string> text = read_file(folder + "/stat");
  if (!text) return std::nullopt;
  // A thread chooses its own name, which may hold spaces and brackets.
  const std::size_t open = text->find('(');
  const std::size_t close = text->rfind(')');
  if (open == std::string::npos || close == std::string::npos) return std::nullopt;
  constexpr std::size_t kUserTicks = 11;  // Counted from the field after the name.
  constexpr std::size_t kSystemTicks = 12;
  const std::vector<std::string_view> fields = split(std::string_view(*text).substr(close + 1));
  if (fields.size() <= kSystemTicks) return std::nullopt;
  return TaskStat{.name = text->substr(open + 1, close - open - 1),
                  .state = fields[0].front(),
                  .parent = parse_number<int>(fields[1]).value_or(0),
                  .cpu_ticks = parse_number<std::uint64_t>(fields[kUserTicks]).value_or(0) +
                               parse_number<std::uint64_t>(fields[kSystemTicks]).value_or(0)};
}

// From a text with lines such as "Pss:   1024 kB".
std::optional<std::uint64_t> labelled_number(std::string_view text, std::string_view label) {
  for (const std::string_view line : split(text, "\n")) {
    const std::vector<std::string_view> words = split(line, ": \t");
    if (words.size() > 1 && words[0] == label) return parse_number<std::uint64_t>(words[1]);
  }
  return std::nullopt;
}

std::optional<std::uint64_t> status_number(int pid, std::string_view label) {
  const Result<std::string> text = read_file(fmt::format("/proc/{}/status", pid));
  return text ? labelled_number(*text, label) : std::nullopt;
}

// The ids of the processes in /proc, or of the threads in /proc/PID/task.
std::vector<int> numbered_entries(const std::string& folder) {
  std::vector<int> numbers;
  std::error_code gone;
  for (std::filesystem::directory_iterator at(folder, gone); at != end(at); at.increment(gone)) {
    if (const auto number = parse_number<int>(at->path().filename().native())) numbers.push_back(*number);
  }
  return numbers;
}

std::map<int, std::vector<int>> children_by_parent() {
  std::map<int, std::vector<int>> children;
  for (const int pid : numbered_entries("/proc")) {
    if (const auto stat = read_stat(fmt::format("/proc/{}", pid))) children[stat->parent].push_back(pid);
  }
  return children;
}

}  // namespace

bool is_process_running(int pid) {
  const std::optional<TaskStat> stat = read_stat(fmt::format("/proc/{}", pid));
  return stat && stat->state != 'Z' && stat->state != 'X';
}

std::optional<ProcessMemory> memory_of(int pid) {
  const Result<std::string> text = read_file(fmt::format("/proc/{}/smaps_rollup", pid));
  const std::optional<std::uint64_t> pss_kib = text ? labelled_number(*text, "Pss") : std::nullopt;
  if (!pss_kib) return std::nullopt;
  return ProcessMemory{*pss_kib, labelled_number(*text, "Private_Clean").value_or(0) +
                                     labelled_number(*text, "Private_Dirty").value_or(0)};
}

std::optional<Duration> cpu_time_of(int pid) {
  clockid_t clock{};
  timespec used{};
  if (::clock_getcpuclockid(pid, &clock) != 0 || ::clock_gettime(clock, &used) != 0) return std::nullopt;
  return std::chrono::seconds(used.tv_sec) + std::chrono::nanoseconds(used.tv_nsec);
}

std::vector<ThreadUsage> threads_of(int pid) {
  std::vector<ThreadUsage> threads;
  for (const int tid : numbered_entries(fmt::format("/proc/{}/task", pid))) {
    if (std::optional<TaskStat> stat = read_stat(fmt::format("/proc/{}/task/{}", pid, tid)))
      threads.push_back({tid, std::move(stat->name), stat->cpu_ticks * 1000 / ::sysconf(_SC_CLK_TCK)});
  }
  return threads;
}

std::size_t thread_count_of(int pid) {
  return status_number(pid, "Threads").value_or(0);
}

std::vector<int> children_of(int pid) {
  return children_by_parent()[pid];
}

std::vector<int> process_tree(int root) {
  std::map<int, std::vector<int>> children = children_by_parent();
  std::vector<int> tree{root};
  for (std::size_t at = 0; at < tree.size(); ++at) {
    std::ranges::copy(children[tree[at]], std::back_inserter(tree));
  }
  return tree;
}

Result<std::uint64_t> tree_pss_kib(int root) {
  std::uint64_t total = 0;
  for (const int pid : process_tree(root)) {
    if (const std::optional<ProcessMemory> memory = memory_of(pid)) {
      total += memory->pss_kib;
      continue;
    }
    // A process that is ending gives its memory up a moment before it stops counting as running.
    if (pid == root || status_number(pid, "VmRSS"))
      return fail("the memory of process {} cannot be read", pid);
  }
  return total;
}

bool is_being_traced() {
  return status_number(::getpid(), "TracerPid").value_or(0) != 0;
}

std::optional<std::uint64_t> resident_kib_of(int pid) {
  const Result<std::string> text = read_file(fmt::format("/proc/{}/statm", pid));
  const std::vector<std::string_view> fields = split(text ? std::string_view(*text) : "");
  const auto pages = fields.size() > 1 ? parse_number<std::uint64_t>(fields[1]) : std::nullopt;
  return pages ? std::optional(*pages * ::sysconf(_SC_PAGESIZE) / 1024) : std::nullopt;
}

std::uint64_t available_memory_kib() {
  const std::uint64_t usable_kib = usable_memory_bytes() / 1024;
  const Result<std::string> text = read_file("/proc/meminfo");
  return std::min(usable_kib, labelled_number(text ? *text : "", "MemAvailable").value_or(usable_kib));
}

}  // namespace bulkhead
