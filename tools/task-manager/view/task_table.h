// Which rows the task manager has, and in what order: a row per process, with its tabs, frames, workers and
// threads beneath. It belongs to one thread.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "tools/task-manager/view/columns.h"

namespace bulkhead::task_manager {

// How much is shown beneath a process. Each level includes those before it.
enum class Detail { nothing, frames_and_workers, threads };

// It points into the table's snapshot, so it lasts until the next update.
struct Row {
  // It stays the same while the figures and the order change.
  struct Id {
    int pid = 0;
    int frame = -1;  // Its index in the process.
    int tid = 0;

    bool operator==(const Id&) const = default;
  };

  Id id() const;
  bool is_process() const { return !frame && !thread; }

  const Process* process = nullptr;
  const Frame* frame = nullptr;
  const Thread* thread = nullptr;
  bool is_last = false;  // Of those beneath its process.
};

class TaskTable {
 public:
  void update(const boost::json::object& listing, TimePoint now);
  const Snapshot& snapshot() const { return snapshot_; }

  std::vector<Row> rows() const;

  Column sort_column() const { return sort_column_; }
  bool is_reversed() const { return is_reversed_; }
  // Choosing the same column again reverses the order.
  void sort_by(Column column);

  // Keeps the processes that have this text, in any case, in their own row or in one beneath it.
  const std::string& filter() const { return filter_; }
  void set_filter(std::string filter) { filter_ = std::move(filter); }

  Detail detail_of(int pid) const;
  void set_detail(int pid, Detail detail) { details_[pid] = detail; }
  Detail usual_detail() const { return usual_detail_; }
  void set_detail_of_all(Detail detail);

 private:
  void add_rows_of(const Process& process, std::vector<Row>& rows) const;

  Snapshot snapshot_;
  Column sort_column_ = Column::task;
  bool is_reversed_ = false;
  std::string filter_;
  Detail usual_detail_ = Detail::frames_and_workers;
  std::map<int, Detail> details_;
};

bool is_worker(const Thread& thread);

}  // namespace bulkhead::task_manager
