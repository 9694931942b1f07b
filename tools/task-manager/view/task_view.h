// The task manager, apart from where it is shown: replies to `ps` and keys go in, and a screen of text comes
// out. The terminal and the window both draw it. It belongs to one thread.
#pragma once

#include <boost/json/object.hpp>

#include <optional>
#include <string>
#include <string_view>

#include "tools/task-manager/view/task_table.h"

namespace bulkhead::task_manager {

// How often to ask for `ps`.
inline constexpr std::chrono::seconds kUpdateInterval(1);

// What a key asks of the view's owner.
struct Request {
  enum class TabAction { freeze, discard, pin, unpin };

  bool quit = false;
  std::optional<int> end_process;
  std::optional<TabAction> tab_action;
  int tab = 0;
  std::optional<int> budget_mib;
  std::optional<int> process_limit;
};

class TaskView {
 public:
  void update(const boost::json::object& listing, TimePoint now) { table_.update(listing, now); }

  // `key` is named as in the DOM: a character, or "ArrowUp", "PageDown", "Enter", "Escape", "F1" and so on.
  Request press(std::string_view key);

  // A click on a line of the last screen selects its row, or sorts by its heading.
  void click(int column, int line);

  // It is shown until the next key.
  void set_notice(std::string_view text) { notice_ = printable(text); }

  // At most `height` lines, none wider than `width`.
  Screen draw(int width, int height);

  // The summary and every row, with nothing selected.
  Screen draw_all(int width) const;

 private:
  enum class Mode { browsing, filtering, confirming_end, help };

  Request browse(std::string_view key);
  void edit_filter(std::string_view key);
  bool move_selection(std::string_view key);
  bool change_order(std::string_view key);
  bool change_detail(std::string_view key);
  void ask_to_end();
  Request act_on_tab(Request::TabAction action);
  Request change_policy(std::string_view key) const;
  void select(int index);
  std::optional<Row> settle_selection(const std::vector<Row>& rows);

  void draw_rows(Screen& screen, const std::vector<Row>& rows);
  Line draw_bottom_line() const;

  TaskTable table_;
  Mode mode_ = Mode::browsing;
  std::string notice_;
  Row::Id selected_;
  int selected_index_ = 0;  // Where the selection stays if its row goes.
  int to_end_ = 0;          // The process that the question is about.
  std::string question_;

  // As last drawn.
  int width_ = 0;
  int headings_line_ = 0;
  int first_row_ = 0;
  int page_height_ = 1;
};

}  // namespace bulkhead::task_manager
