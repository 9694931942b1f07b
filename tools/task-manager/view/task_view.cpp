#include "tools/task-manager/view/task_view.h"

#include <fmt/core.h>
#include <unicode/utf8.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>

#include "common/text.h"
#include "tools/task-manager/view/drawing.h"

namespace bulkhead::task_manager {
namespace {

// On a lower screen the rows get all the room.
constexpr int kLowestWithExtras = 12;
constexpr int kExplanationLines = 2;

bool is_character(std::string_view key) {
  return key.size() == 1 ? key[0] >= ' ' && key[0] <= '~' : !key.empty() && !is_ascii_alpha(key[0]);
}

void remove_last_character(std::string& text) {
  while (!text.empty() && U8_IS_TRAIL(text.back())) {
    text.pop_back();
  }
  if (!text.empty()) text.pop_back();
}

Screen clipped(Screen screen, int width) {
  for (Line& line : screen) {
    line = clip(line, width);
  }
  return screen;
}

}  // namespace

Request TaskView::press(std::string_view key) {
  notice_.clear();
  if (mode_ == Mode::browsing) return browse(key);
  if (mode_ == Mode::filtering) {
    edit_filter(key);
    return {};
  }
  const bool confirmed = mode_ == Mode::confirming_end && (key == "y" || key == "Y");
  mode_ = Mode::browsing;
  return confirmed ? Request{.end_process = to_end_} : Request{};
}

Request TaskView::browse(std::string_view key) {
  if (move_selection(key) || change_order(key) || change_detail(key)) return {};
  if (key == "?" || key == "h" || key == "F1") mode_ = Mode::help;
  if (key == "/" || key == "F4") mode_ = Mode::filtering;
  if (key == "Escape") table_.set_filter("");
  if (key == "k" || key == "F9" || key == "Delete") ask_to_end();
  using enum Request::TabAction;
  const std::map<std::string_view, Request::TabAction> tab_actions{
      {"f", freeze}, {"d", discard}, {"p", pin}, {"u", unpin}};
  if (const auto action = tab_actions.find(key); action != tab_actions.end())
    return act_on_tab(action->second);
  return key == "q" || key == "F10" ? Request{.quit = true} : change_policy(key);
}

// A process's row stands for its tab, if it has only one.
Request TaskView::act_on_tab(Request::TabAction action) {
  const std::optional<Row> row = settle_selection(table_.rows());
  if (!row) return {};
  const std::vector<Frame>& frames = row->process->frames;
  if (row->frame != nullptr) return {.tab_action = action, .tab = row->frame->tab};
  if (!frames.empty() && std::ranges::count(frames, frames.front().tab, &Frame::tab) == std::ssize(frames))
    return {.tab_action = action, .tab = frames.front().tab};
  set_notice("Select a tab's row first.");
  return {};
}

// Lowering starts from what is in use, if the setting is far above that, so that the first press has an
// effect.
Request TaskView::change_policy(std::string_view key) const {
  constexpr double kStep = 1.25;
  const Snapshot& now = table_.snapshot();
  const double budget_mib = now.budget_kib / 1024;
  const double used_mib = now.total_pss_kib() / 1024;
  const auto renderers = static_cast<int>(std::ranges::count(now.processes, "renderer", &Process::type));
  if (now.processes.empty()) return {};
  if (key == "b")
    return {.budget_mib = static_cast<int>(
                std::ceil(budget_mib > 0 ? std::min(budget_mib / kStep, used_mib) : used_mib))};
  if (key == "B" && budget_mib > 0) return {.budget_mib = static_cast<int>(std::ceil(budget_mib * kStep))};
  if (key == "l") return {.process_limit = std::max(1, std::min(now.limit, renderers) - 1)};
  if (key == "L") return {.process_limit = now.limit + 1};
  return {};
}

void TaskView::edit_filter(std::string_view key) {
  if (move_selection(key)) return;
  std::string filter = table_.filter();
  if (key == "Escape") filter.clear();
  if (key == "Backspace") remove_last_character(filter);
  if (is_character(key)) filter += printable(key);
  if (key == "Escape" || key == "Enter") mode_ = Mode::browsing;
  table_.set_filter(std::move(filter));
}

bool TaskView::move_selection(std::string_view key) {
  constexpr int kAllTheWay = std::numeric_limits<int>::max() / 2;
  const std::map<std::string_view, int> steps{{"ArrowUp", -1},           {"ArrowDown", 1},
                                              {"PageUp", -page_height_}, {"PageDown", page_height_},
                                              {"Home", -kAllTheWay},     {"End", kAllTheWay}};
  const auto step = steps.find(key);
  if (step == steps.end()) return false;
  settle_selection(table_.rows());
  select(selected_index_ + step->second);
  return true;
}

bool TaskView::change_order(std::string_view key) {
  const std::map<std::string_view, Column> shortcuts{{"M", Column::pss},
                                                     {"P", Column::cpu},
                                                     {"N", Column::pid},
                                                     {"S", Column::task},
                                                     {"I", table_.sort_column()}};
  if (const auto shortcut = shortcuts.find(key); shortcut != shortcuts.end()) {
    table_.sort_by(shortcut->second);
  } else if (key == "<" || key == ">" || key == "F6") {
    std::vector<ColumnLayout> columns = columns_for(width_);
    std::erase_if(columns, [](const ColumnLayout& layout) { return layout.column == Column::history; });
    const auto current = std::ranges::find(columns, table_.sort_column(), &ColumnLayout::column);
    const std::size_t step = key == "<" ? columns.size() - 1 : 1;
    table_.sort_by(columns[(current - columns.begin() + step) % columns.size()].column);
  } else {
    return false;
  }
  select(0);  // Whoever sorts wants to see what comes first.
  return true;
}

bool TaskView::change_detail(std::string_view key) {
  if (key == "t" || key == "*") {
    const Detail wanted = key == "t" ? Detail::threads : Detail::nothing;
    table_.set_detail_of_all(table_.usual_detail() == wanted ? Detail::frames_and_workers : wanted);
    return true;
  }
  const std::optional<Row> row = settle_selection(table_.rows());
  if (!row) return false;
  const Detail detail = table_.detail_of(row->process->pid);
  const bool toggles = key == "Enter" || key == " ";
  Detail next = detail;
  if (key == "ArrowRight" || key == "+" || toggles) {
    next = detail == Detail::nothing && !row->process->frames.empty() ? Detail::frames_and_workers
                                                                      : Detail::threads;
  }
  if (key == "ArrowLeft" || key == "-" || (toggles && detail == Detail::threads)) {
    next = detail == Detail::threads && !toggles ? Detail::frames_and_workers : Detail::nothing;
    selected_ = {.pid = row->process->pid};
  }
  table_.set_detail(row->process->pid, next);
  return next != detail;
}

void TaskView::ask_to_end() {
  const std::optional<Row> row = settle_selection(table_.rows());
  if (!row) return;
  if (row->process->type == "browser")
    return set_notice("That is the browser itself: `quit` it in its shell.");
  to_end_ = row->process->pid;
  question_ = fmt::format("End process {}? y/n  ({})", to_end_, cell_of(*row->process, Column::task).text);
  mode_ = Mode::confirming_end;
}

void TaskView::click(int column, int line) {
  if (mode_ != Mode::browsing || line < headings_line_ || line > headings_line_ + page_height_) return;
  if (line > headings_line_) return select(first_row_ + line - headings_line_ - 1);
  for (const ColumnLayout& layout : columns_for(width_)) {
    column -= layout.width + 1;
    if (column >= 0 && layout.column != Column::task) continue;
    return table_.sort_by(layout.column == Column::history ? Column::cpu : layout.column);
  }
}

void TaskView::select(int index) {
  selected_ = {};
  selected_index_ = index;
  settle_selection(table_.rows());
}

std::optional<Row> TaskView::settle_selection(const std::vector<Row>& rows) {
  if (rows.empty()) return std::nullopt;
  const auto found = std::ranges::find(rows, selected_, &Row::id);
  if (found != rows.end()) selected_index_ = static_cast<int>(found - rows.begin());
  selected_index_ = std::clamp(selected_index_, 0, static_cast<int>(rows.size()) - 1);
  selected_ = rows[selected_index_].id();
  return rows[selected_index_];
}

Screen TaskView::draw(int width, int height) {
  width_ = width;
  if (width < 1 || height < 1) return {};
  Screen screen;
  if (mode_ == Mode::help) {
    screen = draw_help();
  } else {
    const std::vector<Row> rows = table_.rows();
    const std::optional<Row> selected = settle_selection(rows);
    const bool has_extras = height >= kLowestWithExtras;
    if (has_extras) screen = draw_summary(table_.snapshot(), width);
    screen.resize(std::min<std::size_t>(screen.size(), height / 3));
    headings_line_ = static_cast<int>(screen.size());
    page_height_ = std::max(1, height - headings_line_ - (has_extras ? kExplanationLines : 0) - 2);
    draw_rows(screen, rows);
    for (std::string& text : wrap(selected ? explain(*selected) : "", width)) {
      screen.push_back({{std::move(text), Style::good}});
    }
  }
  screen.resize(height - 1);
  screen.push_back(draw_bottom_line());
  return clipped(std::move(screen), width);
}

void TaskView::draw_rows(Screen& screen, const std::vector<Row>& rows) {
  const int count = static_cast<int>(rows.size());
  first_row_ = std::clamp(first_row_, selected_index_ - page_height_ + 1, selected_index_);
  first_row_ = std::clamp(first_row_, 0, std::max(0, count - page_height_));

  screen.push_back(draw_headings(table_, width_));
  for (int index = first_row_; index < std::min(count, first_row_ + page_height_); ++index) {
    const Line line = draw_row(table_, rows[index], width_);
    screen.push_back(index == selected_index_ ? as_bar(line, Style::selected, width_) : line);
  }
  if (rows.empty() && !table_.filter().empty()) screen.push_back({{"No process matches.", Style::faint}});
  screen.resize(headings_line_ + 1 + page_height_);
}

Line TaskView::draw_bottom_line() const {
  if (mode_ == Mode::confirming_end) return {{question_, Style::danger}};
  if (mode_ == Mode::help) return as_bar({{"Any key goes back."}}, Style::heading, width_);
  if (!notice_.empty()) return {{notice_, Style::warning}};
  if (mode_ != Mode::filtering && table_.filter().empty()) return draw_key_bar(width_);
  return {{"Filter: ", Style::accent},
          {table_.filter(), Style::strong},
          {mode_ == Mode::filtering ? "_  Enter keeps it, Esc clears it" : "  Esc clears it", Style::faint}};
}

Screen TaskView::draw_all(int width) const {
  Screen screen = draw_summary(table_.snapshot(), width);
  screen.push_back(draw_headings(table_, width));
  for (const Row& row : table_.rows()) {
    screen.push_back(draw_row(table_, row, width));
  }
  return clipped(std::move(screen), width);
}

}  // namespace bulkhead::task_manager
