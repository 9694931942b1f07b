// Joins one local root to the compositor: its view's display lists go there, and scrolls and input come back.
// It belongs to the main thread.
#pragma once

#include "renderer-process/compositor/compositor_thread.h"
#include "renderer-process/web/page/frames/window.h"
#include "renderer-process/web/page/input/user_input.h"
#include "renderer-process/web/page/rendering/view.h"

namespace bulkhead::web {

class Widgets;

class Widget final : private ViewClient {
 public:
  Widget(Widgets& owner, Window& window, Size viewport);
  Widget(const Widget&) = delete;
  ~Widget();

  Window& window() const { return *window_; }
  void request_commit() { view().request_commit(); }
  void commit_now();
  void commit_if_newly_loaded();

  void handle(const msg::SetViewport& order) { view().set_viewport(order.size); }
  void handle(const msg::SetFocus& order);
  void handle(const msg::ScrollFrameIntoView& order);
  void handle(const msg::WatchRemoteFrame& order);
  void handle(const msg::SetVisibleArea& order);
  void handle(const compositor::Scrolled& scrolled);
  void handle(const compositor::ForwardedInput& forwarded);

 private:
  bool wants_display_lists() const override;
  void commit(std::shared_ptr<const display::DisplayList> list) override;
  void drop_display_list() override;
  void remote_frame_resized(Frame& frame, Size size) override;

  DocumentId document() const { return window_->environment().document; }
  View& view() const { return View::of(*window_); }
  dom::Element* owner_of(FrameId frame) const;
  void finish_input(const compositor::ForwardedInput& forwarded, const InputResult& result);
  void update_cursor(const msg::MouseInput& mouse, msg::Cursor cursor);
  void update_hints();
  void report(decltype(msg::WidgetReport::what) what) const;

  Widgets& owner_;
  js::Root<Window> window_;
  std::weak_ptr<const display::DisplayList> committed_;
  bool has_committed_since_load_ = false;
  compositor::InputHints hints_;
  std::optional<msg::Cursor> cursor_;  // None while the pointer is elsewhere.
};

}  // namespace bulkhead::web
