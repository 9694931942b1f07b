#include "tools/task-manager/view/columns.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <tuple>

namespace bulkhead::task_manager {
namespace {

constexpr std::array<ColumnLayout, 11> kColumns{{
    {Column::pid, "PID", 7, 24},
    {Column::state, "STATE", 7, 56, true},
    {Column::pss, "PSS", 7, 32},
    {Column::private_memory, "PRIVATE", 8, 96},
    {Column::js_heap, "JS", 7, 72},
    {Column::cpu, "CPU%", 6, 42},
    {Column::history, "HISTORY", kHistoryLength, 80, true},
    {Column::network, "NET/s", 6, 104},
    {Column::ipc, "IPC/s", 6, 110},
    {Column::long_tasks, "LONG", 5, 116},
    {Column::task, "TASK", 0, 0, true},
}};

constexpr double kBusyPercent = 50;

Style style_for_cpu(double percent) {
  return percent >= kBusyPercent ? Style::warning : Style::plain;
}

Span cpu_cell(double percent) {
  return {fmt::format("{:.1f}", percent), style_for_cpu(percent)};
}

// A full block is one core. The newest is on the right.
Span history_cell(const std::vector<double>& history) {
  constexpr std::array kBars{"▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
  constexpr double kTallest = kBars.size() - 1;
  std::string bars(kHistoryLength - history.size(), ' ');
  for (const double percent : history) {
    bars += kBars[std::lround(std::clamp(percent / 100, 0.0, 1.0) * kTallest)];
  }
  return {bars, history.back() >= kBusyPercent ? Style::warning : Style::good};
}

Span rate_cell(const Process& process, double per_second) {
  if (!process.has_rates) return {"-", Style::faint};
  return {format_rate(per_second), per_second > 0 ? Style::plain : Style::faint};
}

bool runs_scripts(const Process& process) {
  return process.type == "renderer" || process.type == "spare";
}

double magnitude_of(const Process& process, Column column) {
  switch (column) {
    case Column::pid:
      return -process.pid;
    case Column::state:
      return process.state == "hung" ? 1 : 0;
    case Column::pss:
      return process.pss_kib;
    case Column::private_memory:
      return process.private_kib;
    case Column::js_heap:
      return process.js_heap_kib;
    case Column::cpu:
    case Column::history:
      return process.cpu_percent;
    case Column::network:
      return process.network_bytes_per_second;
    case Column::ipc:
      return process.ipc_messages_per_second;
    case Column::long_tasks:
      return process.long_tasks;
    case Column::task:
      break;
  }
  constexpr std::array kTypesInOrder{"browser", "zygote", "spare", "renderer"};
  return static_cast<double>(kTypesInOrder.end() - std::ranges::find(kTypesInOrder, process.type));
}

}  // namespace

std::vector<ColumnLayout> columns_for(int screen_width) {
  std::vector<ColumnLayout> shown;
  std::ranges::copy_if(kColumns, std::back_inserter(shown),
                       [&](const ColumnLayout& layout) { return screen_width >= layout.needs_screen; });
  return shown;
}

Span cell_of(const Process& process, Column column) {
  switch (column) {
    case Column::pid:
      return {std::to_string(process.pid)};
    case Column::state:
      return {process.state, process.state == "hung" ? Style::danger : Style::faint};
    case Column::pss:
      return {format_kib(process.pss_kib), Style::accent};
    case Column::private_memory:
      return {format_kib(process.private_kib)};
    case Column::js_heap:
      return runs_scripts(process) ? Span{format_kib(process.js_heap_kib)} : Span{};
    case Column::cpu:
      return cpu_cell(process.cpu_percent);
    case Column::history:
      return history_cell(process.cpu_history);
    case Column::network:
      return rate_cell(process, process.network_bytes_per_second);
    case Column::ipc:
      return rate_cell(process, process.ipc_messages_per_second);
    case Column::long_tasks:
      if (!runs_scripts(process)) return {};
      return {fmt::format("{:.0f}", process.long_tasks),
              process.long_tasks > 0 ? Style::warning : Style::faint};
    case Column::task:
      break;
  }
  return {process.site.empty() ? process.type : process.type + " " + process.site,
          process.state == "hung" ? Style::danger : Style::strong};
}

Span cell_of(const Process& process, const Thread& thread, Column column) {
  if (column == Column::pid) return {std::to_string(thread.tid), Style::faint};
  if (column != Column::cpu || !process.has_rates) return {};
  return {cpu_cell(thread.cpu_percent).text,
          thread.cpu_percent >= kBusyPercent ? Style::warning : Style::faint};
}

bool comes_before(const Process& left, const Process& right, Column column) {
  const auto key = [column](const Process& process) {
    return std::tuple(-magnitude_of(process, column), std::string_view(process.site), process.pid);
  };
  return key(left) < key(right);
}

std::string format_kib(double kib) {
  const double mib = kib / 1024;
  return mib < 1000 ? fmt::format("{:.1f}M", mib) : fmt::format("{:.2f}G", mib / 1024);
}

std::string format_rate(double per_second) {
  if (per_second < 1e4) return fmt::format("{:.0f}", per_second);
  return per_second < 1e7 ? fmt::format("{:.0f}k", per_second / 1e3)
                          : fmt::format("{:.0f}M", per_second / 1e6);
}

}  // namespace bulkhead::task_manager
