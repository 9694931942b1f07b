#include "tools/task-manager/view/drawing.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>

namespace bulkhead::task_manager {
namespace {

struct Labelled {
  std::string_view label;
  std::string_view text;
};

constexpr std::array<Labelled, 7> kMainKeys{{{"?", "Help"},
                                             {"q", "Quit"},
                                             {"/", "Filter"},
                                             {"<>", "Sort"},
                                             {"Enter", "Expand"},
                                             {"t", "Threads"},
                                             {"k", "End process"}}};

constexpr std::array<Labelled, 22> kHelp{{
    {"Up Down", "Select a row; the lines below the table say why it is there"},
    {"PgUp PgDn", "A page at a time; Home and End go to the ends"},
    {"Right Left", "Show more or less of a process; Enter takes turns"},
    {"t  *", "Show or hide all threads; fold or unfold all processes"},
    {"< >", "Sort by the previous or the next column; I inverts"},
    {"M P N S", "Sort by memory, CPU, process id or site"},
    {"/", "Filter by site, title, URL, id or thread; Esc clears"},
    {"k", "End the selected process, after asking"},
    {"f d p u", "Freeze, discard, pin or unpin the selected tab"},
    {"b B  l L", "Lower or raise the memory budget; the process limit"},
    {"q", "Quit; the browser goes on"},
    {},
    {"STATE", "hung: one task has run for the whole --hang-timeout"},
    {"PSS", "Memory, with each shared page divided among its users"},
    {"PRIVATE", "Memory that no other process shares"},
    {"JS", "The JavaScript heap and its buffers, as the renderer reports them"},
    {"CPU%", "Since the last update; 100 is one core"},
    {"HISTORY", "CPU over the last updates; a full bar is one core"},
    {"NET/s", "Bytes received a second"},
    {"IPC/s", "Messages to and from the browser a second"},
    {"LONG", "Tasks of over 50 ms so far"},
    {"", "A narrow screen leaves some columns out."},
}};

std::string spaces(int count) {
  std::string blank(std::max(count, 0), ' ');
  return blank;
}

std::string aligned(const std::string& text, const ColumnLayout& layout) {
  const std::string padding = spaces(layout.width - width_of(text));
  return (layout.is_left_aligned ? text + padding : padding + text) + " ";
}

// As many of the figures on each line as fit.
Screen flow(const std::vector<Line>& figures, int width) {
  constexpr int kGap = 3;
  Screen lines;
  for (const Line& figure : figures) {
    if (lines.empty() || width_of(lines.back()) + kGap + width_of(figure) > width) {
      lines.emplace_back();
    } else {
      lines.back().push_back({spaces(kGap)});
    }
    lines.back().insert(lines.back().end(), figure.begin(), figure.end());
  }
  return lines;
}

Line figure(std::string_view label, std::string value, Style style = Style::strong) {
  return {{fmt::format("{} ", label), Style::accent}, {std::move(value), style}};
}

std::vector<Line> totals_of(const Snapshot& snapshot) {
  Process sum;
  std::set<int> tabs;
  for (const Process& process : snapshot.processes) {
    sum.js_heap_kib += process.js_heap_kib;
    sum.cpu_percent += process.cpu_percent;
    for (const Frame& frame : process.frames) {
      tabs.insert(frame.tab);
    }
  }
  const bool has_budget = snapshot.budget_kib > 0;
  const std::string of_budget = has_budget ? fmt::format(" of {:.0f}", snapshot.budget_kib / 1024) : "";
  const bool is_over_budget = has_budget && snapshot.total_pss_kib() > snapshot.budget_kib;
  std::vector<Line> totals{
      figure("Total PSS", fmt::format("{:.1f}{} MiB", snapshot.total_pss_kib() / 1024, of_budget),
             is_over_budget ? Style::danger : Style::strong),
      figure("CPU", fmt::format("{:.1f}%", sum.cpu_percent)),
      figure("JS", fmt::format("{:.1f} MiB", sum.js_heap_kib / 1024)),
      figure("Processes", std::to_string(snapshot.processes.size())),
      figure("Live tabs", std::to_string(tabs.size()))};
  const auto hung = std::ranges::count(snapshot.processes, "hung", &Process::state);
  if (hung > 0) totals.push_back(figure("Hung", std::to_string(hung), Style::danger));
  return totals;
}

std::vector<Line> policy_of(const Snapshot& snapshot) {
  const auto renderers = std::ranges::count(snapshot.processes, "renderer", &Process::type);
  std::vector<Line> policy{figure("Renderers", std::to_string(renderers),
                                  renderers > snapshot.limit ? Style::warning : Style::strong),
                           figure("Limit", std::to_string(snapshot.limit)),
                           figure("Over it", snapshot.over_limit), figure("Model", snapshot.model)};
  if (snapshot.processes_per_site > 0) {
    policy.push_back(figure("Per site", std::to_string(snapshot.processes_per_site)));
  }
  return policy;
}

Line task_of(const TaskTable& table, const Row& row) {
  if (row.is_process()) {
    const bool is_folded = table.detail_of(row.process->pid) == Detail::nothing;
    return {{is_folded ? "+ " : "", Style::faint}, cell_of(*row.process, Column::task)};
  }
  Line line{{row.is_last ? "└─ " : "├─ ", Style::faint}};
  if (row.thread && is_worker(*row.thread)) {
    line.push_back({row.thread->name, Style::good});
  } else if (row.thread) {
    line.push_back({"thread " + row.thread->name, Style::faint});
  } else {
    line.push_back(
        {fmt::format("{}tab {} ", row.frame->is_main ? "" : "frame in ", row.frame->tab), Style::accent});
    if (!row.frame->title.empty()) line.push_back({row.frame->title + " "});
    line.push_back({row.frame->url, Style::faint});
  }
  return line;
}

std::string explain_process(const Process& process) {
  if (process.type == "browser")
    return "The browser: tabs, network and storage. Its rates sum its children's.";
  if (process.type == "zygote") return "The zygote: renderers are forked from it, and share its pages.";
  if (process.type == "spare")
    return "A spare: it waits for the next site, and does not count towards the limit.";
  const std::string lock = process.site == "any" ? "open to any site" : "locked to " + process.site;
  const std::string origin =
      process.frames.empty() ? "" : fmt::format(" Why: {}.", process.frames.front().reason);
  return fmt::format("A renderer {}. Sandbox: {}.{}", lock, process.sandbox, origin);
}

}  // namespace

Screen draw_summary(const Snapshot& snapshot, int width) {
  Screen lines = flow(totals_of(snapshot), width);
  std::ranges::move(flow(policy_of(snapshot), width), std::back_inserter(lines));
  return lines;
}

Line draw_headings(const TaskTable& table, int width) {
  Line line;
  for (const ColumnLayout& layout : columns_for(width)) {
    const bool is_sorted = layout.column == table.sort_column();
    const bool ascends =
        (layout.column == Column::pid || layout.column == Column::task) != table.is_reversed();
    const std::string_view mark = ascends ? "▴" : "▾";
    line.push_back({aligned(fmt::format("{}{}", layout.heading, is_sorted ? mark : ""), layout),
                    is_sorted ? Style::sorted_heading : Style::heading});
  }
  line.push_back({spaces(width - width_of(line)), Style::heading});
  return line;
}

Line draw_row(const TaskTable& table, const Row& row, int width) {
  Line line;
  for (const ColumnLayout& layout : columns_for(width)) {
    if (layout.column == Column::task) break;
    Span cell;
    if (row.is_process()) cell = cell_of(*row.process, layout.column);
    if (row.thread) cell = cell_of(*row.process, *row.thread, layout.column);
    line.push_back({aligned(cell.text, layout), cell.style});
  }
  std::ranges::move(task_of(table, row), std::back_inserter(line));
  return line;
}

std::string explain(const Row& row) {
  if (row.frame) return fmt::format("Why here: {}. {}", row.frame->reason, row.frame->url);
  if (!row.thread) return explain_process(*row.process);
  return fmt::format("{} of process {}. It has used {:.2f} s of CPU.",
                     is_worker(*row.thread) ? "A Worker, on a thread" : "A thread", row.process->pid,
                     row.thread->cpu_ms / 1000);
}

Line draw_key_bar(int width) {
  Line line;
  for (const auto& [key, action] : kMainKeys) {
    const Line entry{{fmt::format("{} ", key), Style::strong}, {std::string(action), Style::heading}, {" "}};
    if (width_of(line) + width_of(entry) > width) break;
    line.insert(line.end(), entry.begin(), entry.end());
  }
  return line;
}

Screen draw_help() {
  Screen lines;
  for (const auto& [label, text] : kHelp) {
    lines.push_back({{fmt::format("{:>11}  ", label), Style::accent}, {std::string(text)}});
  }
  return lines;
}

Line as_bar(const Line& line, Style style, int width) {
  Span bar{.style = style};
  for (const Span& span : clip(line, width)) {
    bar.text += span.text;
  }
  bar.text += spaces(width - width_of(bar.text));
  return {bar};
}

}  // namespace bulkhead::task_manager
