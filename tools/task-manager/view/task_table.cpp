#include "tools/task-manager/view/task_table.h"

#include <fmt/core.h>
#include <unicode/unistr.h>

#include <algorithm>

namespace bulkhead::task_manager {
namespace {

icu::UnicodeString folded(const std::string& text) {
  return icu::UnicodeString::fromUTF8(text).foldCase();
}

std::string searchable_text(const Process& process) {
  std::string text = fmt::format("{}\n{} {}\n{}\n", process.pid, process.type, process.site, process.state);
  for (const Frame& frame : process.frames) {
    text += fmt::format("tab {}\n{}\n{}\n", frame.tab, frame.title, frame.url);
  }
  for (const Thread& thread : process.threads) {
    text += thread.name + "\n";
  }
  return text;
}

}  // namespace

bool is_worker(const Thread& thread) {
  return thread.name.starts_with("worker");
}

Row::Id Row::id() const {
  return {.pid = process->pid,
          .frame = frame ? static_cast<int>(frame - process->frames.data()) : -1,
          .tid = thread ? thread->tid : 0};
}

void TaskTable::update(const boost::json::object& listing, TimePoint now) {
  snapshot_ = Snapshot::read(listing, now, snapshot_);
  std::erase_if(details_, [this](const auto& entry) { return !snapshot_.find(entry.first); });
}

std::vector<Row> TaskTable::rows() const {
  const icu::UnicodeString wanted = folded(filter_);
  std::vector<const Process*> shown;
  for (const Process& process : snapshot_.processes) {
    if (filter_.empty() || folded(searchable_text(process)).indexOf(wanted) >= 0) shown.push_back(&process);
  }
  std::ranges::sort(shown, [this](const Process* left, const Process* right) {
    return is_reversed_ ? comes_before(*right, *left, sort_column_)
                        : comes_before(*left, *right, sort_column_);
  });

  std::vector<Row> rows;
  for (const Process* process : shown) {
    add_rows_of(*process, rows);
  }
  return rows;
}

void TaskTable::add_rows_of(const Process& process, std::vector<Row>& rows) const {
  rows.push_back({.process = &process});
  const Detail detail = detail_of(process.pid);
  if (detail == Detail::nothing) return;
  for (const Frame& frame : process.frames) {
    rows.push_back({.process = &process, .frame = &frame});
  }
  for (const Thread& thread : process.threads) {
    if (detail == Detail::threads || is_worker(thread))
      rows.push_back({.process = &process, .thread = &thread});
  }
  rows.back().is_last = true;
}

void TaskTable::sort_by(Column column) {
  is_reversed_ = column == sort_column_ && !is_reversed_;
  sort_column_ = column;
}

Detail TaskTable::detail_of(int pid) const {
  const auto chosen = details_.find(pid);
  return chosen != details_.end() ? chosen->second : usual_detail_;
}

void TaskTable::set_detail_of_all(Detail detail) {
  usual_detail_ = detail;
  details_.clear();
}

}  // namespace bulkhead::task_manager
