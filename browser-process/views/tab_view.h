// A tab as something to look at and to touch: its size, its pixels and its input. It belongs to the ui
// thread. A callback runs as a task of its own, and only while its subscription is kept and the tab is open.
#pragma once

#include <deque>
#include <functional>
#include <memory>

#include "browser-process/views/frame_sync.h"
#include "browser-process/views/input_router.h"

namespace bulkhead {

// Fails, naming the limits, unless a tab can have this size.
Status check_viewport(Size size);

class TabView {
 public:
  TabView(UiThread& ui, Surfaces& surfaces, Tab& tab);

  Size size() const { return tab_.main_frame().viewport(); }
  Status resize(Size size);

  // For a program, which aims at the page as it is now: the frames are brought up to date first, where that
  // matters. Inputs keep their order. It calls back once the page has handled the input, or has gone.
  [[nodiscard]] Subscription send_input(msg::Input input, std::function<void()> on_handled);

  // The whole viewport, up to date. A hidden tab is drawn for the moment.
  [[nodiscard]] Subscription capture(std::function<void(const Bitmap&)> on_captured);

  // For a person, who aims at what is on the screen.
  void send_live_input(msg::Input input) { router_.route(std::move(input)); }
  FrameStack stack() const { return {surfaces_, tab_}; }
  bool has_pixels() const;
  msg::Cursor cursor() const;

  // For Views.
  InputRouter& router() { return router_; }
  void update_shown(SurfaceHost& surface) const;
  void update_shown() const;
  void on_frame_is_current();
  void on_cursor_changed(DocumentId document, msg::Cursor cursor);

 private:
  struct Request {
    std::optional<msg::Input> input;  // Otherwise it is a capture.
    std::function<void()> on_handled;
    std::function<void(const Bitmap&)> on_captured;
    Subscription keeps_drawn;
  };

  Subscription enqueue(Request request);
  void serve_requests();
  bool needs_current_frames(const Request& request) const;
  void serve(const std::shared_ptr<Request>& request);
  Subscription keep_drawn();

  UiThread& ui_;
  Surfaces& surfaces_;
  Tab& tab_;
  InputRouter router_;
  msg::Cursor cursor_ = msg::Cursor::arrow;
  std::deque<std::weak_ptr<Request>> requests_;
  std::weak_ptr<Request> awaiting_sync_;
  std::optional<FrameSync> sync_;
  std::size_t draw_holds_ = 0;
  TaskScope tasks_;
  Lifetime lifetime_;
};

}  // namespace bulkhead
