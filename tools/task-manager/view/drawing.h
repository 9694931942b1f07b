// The parts of the task manager's screen, as lines that may still be too wide for it. Any thread.
#pragma once

#include "tools/task-manager/view/task_table.h"

namespace bulkhead::task_manager {

// The totals, and the policy in force.
Screen draw_summary(const Snapshot& snapshot, int width);

Line draw_headings(const TaskTable& table, int width);
Line draw_row(const TaskTable& table, const Row& row, int width);

// Why a frame is where it is, or what a process or a thread is.
std::string explain(const Row& row);

Line draw_key_bar(int width);
Screen draw_help();

// In one style, and as wide as the screen.
Line as_bar(const Line& line, Style style, int width);

}  // namespace bulkhead::task_manager
