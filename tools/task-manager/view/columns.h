// The table's columns: what each shows, how it sorts, and which give way on a narrow screen. Any thread.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tools/task-manager/view/screen.h"
#include "tools/task-manager/view/snapshot.h"

namespace bulkhead::task_manager {

// From left to right.
enum class Column { pid, state, pss, private_memory, js_heap, cpu, history, network, ipc, long_tasks, task };

struct ColumnLayout {
  Column column;
  std::string_view heading;
  int width;         // The task takes what is left.
  int needs_screen;  // The narrowest screen that shows it.
  bool is_left_aligned = false;
};

std::vector<ColumnLayout> columns_for(int screen_width);

Span cell_of(const Process& process, Column column);
Span cell_of(const Process& process, const Thread& thread, Column column);

// Figures sort from the largest down. Tasks sort by type and then by site.
bool comes_before(const Process& left, const Process& right, Column column);

std::string format_kib(double kib);
std::string format_rate(double per_second);

}  // namespace bulkhead::task_manager
