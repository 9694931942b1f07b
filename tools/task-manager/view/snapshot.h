// A browser's processes at one moment, as its reply to `ps` gives them. All text is printable. Values; any
// thread.
#pragma once

#include <boost/json/object.hpp>

#include <string>
#include <vector>

#include "common/clock.h"

namespace bulkhead::task_manager {

struct Frame {
  int tab = 0;
  bool is_main = false;
  std::string url;
  std::string title;
  std::string reason;
};

struct Thread {
  int tid = 0;
  std::string name;
  double cpu_ms = 0;
  double cpu_percent = 0;
};

struct Process {
  int pid = 0;
  std::string type;
  std::string site;
  std::string state;
  std::string sandbox;
  std::vector<Frame> frames;
  std::vector<Thread> threads;

  double pss_kib = 0;
  double private_kib = 0;
  double js_heap_kib = 0;

  // Since it started.
  double cpu_ms = 0;
  double network_bytes = 0;
  double ipc_messages = 0;
  double long_tasks = 0;

  // Since the previous snapshot. Without one, the rates are unknown and the CPU share is the browser's own
  // brief sample.
  double cpu_percent = 0;
  bool has_rates = false;
  double network_bytes_per_second = 0;
  double ipc_messages_per_second = 0;
  std::vector<double> cpu_history;  // Oldest first.
};

inline constexpr int kHistoryLength = 8;

struct Snapshot {
  static Snapshot read(const boost::json::object& listing, TimePoint taken, const Snapshot& previous);

  const Process* find(int pid) const;
  double total_pss_kib() const;

  TimePoint taken;
  std::vector<Process> processes;
  std::string model;
  std::string over_limit;
  int limit = 0;
  double budget_kib = 0;       // Zero if there is none.
  int processes_per_site = 0;  // Zero if there is no cap.
};

}  // namespace bulkhead::task_manager
