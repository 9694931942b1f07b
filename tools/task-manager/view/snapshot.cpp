#include "tools/task-manager/view/snapshot.h"

#include <algorithm>

#include "common/json/json_reader.h"
#include "tools/task-manager/view/screen.h"

namespace bulkhead::task_manager {
namespace {

namespace json = boost::json;

Process read_process(const json::object& listed) {
  Process process{.pid = integer_of(listed, "pid"),
                  .type = printable(text_of(listed, "type")),
                  .site = printable(text_of(listed, "site")),
                  .state = printable(text_of(listed, "state")),
                  .sandbox = printable(text_of(listed, "sandbox")),
                  .pss_kib = number_of(listed, "pss_kib"),
                  .private_kib = number_of(listed, "private_kib"),
                  .js_heap_kib = number_of(listed, "js_heap_kib"),
                  .cpu_ms = number_of(listed, "cpu_ms"),
                  .network_bytes = number_of(listed, "network_bytes"),
                  .ipc_messages = number_of(listed, "ipc_messages"),
                  .long_tasks = number_of(listed, "long_tasks"),
                  .cpu_percent = number_of(listed, "cpu_percent")};
  for (const json::object& frame : objects_of(listed, "frames")) {
    process.frames.push_back({.tab = integer_of(frame, "tab"),
                              .is_main = flag_of(frame, "main"),
                              .url = printable(text_of(frame, "url")),
                              .title = printable(text_of(frame, "title")),
                              .reason = printable(text_of(frame, "reason"))});
  }
  for (const json::object& thread : objects_of(listed, "threads")) {
    process.threads.push_back({.tid = integer_of(thread, "tid"),
                               .name = printable(text_of(thread, "name")),
                               .cpu_ms = number_of(thread, "cpu_ms")});
  }
  return process;
}

void add_rates(Process& process, const Process& before, double elapsed_ms) {
  // The browser's counters are sums over its children, so they fall when one ends.
  const auto per_ms = [&](double now, double then) { return std::max(0.0, now - then) / elapsed_ms; };
  process.has_rates = true;
  process.cpu_percent = 100 * per_ms(process.cpu_ms, before.cpu_ms);
  process.network_bytes_per_second = 1000 * per_ms(process.network_bytes, before.network_bytes);
  process.ipc_messages_per_second = 1000 * per_ms(process.ipc_messages, before.ipc_messages);
  for (Thread& thread : process.threads) {
    const auto earlier = std::ranges::find(before.threads, thread.tid, &Thread::tid);
    thread.cpu_percent = 100 * per_ms(thread.cpu_ms, earlier != before.threads.end() ? earlier->cpu_ms : 0);
  }
  process.cpu_history = before.cpu_history;
  if (process.cpu_history.size() == kHistoryLength) process.cpu_history.erase(process.cpu_history.begin());
}

}  // namespace

Snapshot Snapshot::read(const json::object& listing, TimePoint taken, const Snapshot& previous) {
  Snapshot snapshot{.taken = taken,
                    .model = printable(text_of(listing, "process_model")),
                    .over_limit = printable(text_of(listing, "over_limit")),
                    .limit = integer_of(listing, "renderer_process_limit"),
                    .budget_kib = number_of(listing, "memory_budget_kib"),
                    .processes_per_site = integer_of(listing, "processes_per_site")};
  for (const json::object& listed : objects_of(listing, "processes")) {
    Process process = read_process(listed);
    const Process* before = previous.find(process.pid);
    if (before && taken > previous.taken)
      add_rates(process, *before, to_milliseconds(taken - previous.taken));
    process.cpu_history.push_back(process.cpu_percent);
    snapshot.processes.push_back(std::move(process));
  }
  return snapshot;
}

double Snapshot::total_pss_kib() const {
  double total = 0;
  for (const Process& process : processes) {
    total += process.pss_kib;
  }
  return total;
}

const Process* Snapshot::find(int pid) const {
  const auto found = std::ranges::find(processes, pid, &Process::pid);
  return found != processes.end() ? &*found : nullptr;
}

}  // namespace bulkhead::task_manager
