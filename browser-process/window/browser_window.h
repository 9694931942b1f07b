// The browser's window: a front end like the shell, which shows the tab in front and passes input to it. It
// draws only when something has changed, never waits for a renderer, and belongs to the ui thread.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>

#include "browser-process/window/chrome.h"
#include "browser-process/window/page_overlays.h"
#include "browser-process/window/task_manager_pane.h"
#include "common/io_timer.h"

namespace bulkhead {
class TabView;
}

namespace bulkhead::window {

class BrowserWindow {
 public:
  // A relative path in the address bar starts from `folder`. A kiosk shows the page alone.
  BrowserWindow(NativeWindow& native, CommandRunner& commands, std::filesystem::path folder, bool is_kiosk,
                std::function<void()> on_closed);

 private:
  // Drawing, in browser_window.cpp.
  void take_events();
  void refresh_soon();
  void redraw_page_soon();
  void refresh();
  void refresh_chrome(Canvas& canvas);
  void refresh_overlays();
  bool should_keep_old_picture();
  void draw_page(const Backing& backing);
  void update_cursor();
  void plan_next_look();

  // Input, in browser_window_input.cpp.
  void handle(const msg::MouseInput& mouse);
  void handle(const msg::WheelInput& wheel);
  void handle(const msg::TextInput& text);
  void handle(const RawKey& raw);
  void handle(const Exposed& exposed);
  void handle(const CloseRequested& /*request*/) { on_closed_(); }
  void handle_own_mouse(const msg::MouseInput& mouse);
  void press_in_address(const msg::KeyInput& key);
  void press_in_dialog(const msg::KeyInput& key);
  void send_to_page(msg::Input input);
  bool page_is_at(Point point) const;

  // Actions, in browser_window_actions.cpp.
  void perform(const Action& action);
  void perform_on(Tab& tab, const Action& action);
  void show_tab_at(std::ptrdiff_t position);
  void edit_address(std::string text);
  void stop_editing_address();
  void go_to_typed_address();
  void execute(const Command& command);

  Browser& browser() const { return commands_.browser(); }
  TabView* front_view() const;
  float chrome_height() const;
  Rect page_area() const;

  NativeWindow& native_;
  CommandRunner& commands_;
  const std::filesystem::path folder_;
  const bool is_kiosk_;
  const std::function<void()> on_closed_;

  // What the user has chosen.
  std::optional<TextField> typed_address_;
  TabId typing_in_;
  std::string address_problem_;
  TextField answer_;
  bool shows_outlines_ = false;
  std::optional<TaskManagerPane> task_manager_;
  int awaited_pid_ = 0;  // Its hang is not mentioned again before `awaited_until_`.
  TimePoint awaited_until_;

  // The pointer.
  Point pointer_;
  std::optional<Action> hovered_;
  std::optional<Action> pressed_;
  bool page_has_pointer_ = false;
  bool drags_in_address_ = false;

  // What is on the screen.
  std::optional<Chrome> chrome_;
  PageOverlays overlays_;
  std::vector<Hotspot> chrome_hotspots_;
  std::vector<Hotspot> page_hotspots_;
  bool page_is_stale_ = true;
  std::optional<TimePoint> blank_since_;
  TimePoint last_refresh_;

  bool refresh_is_planned_ = false;
  IoTimer next_refresh_;
  IoTimer next_look_;
  IoTimer next_poll_;
  std::unique_ptr<ReadWatcher> event_watcher_;
  std::vector<Subscription> subscriptions_;
};

}  // namespace bulkhead::window
