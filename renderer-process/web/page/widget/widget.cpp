#include "renderer-process/web/page/widget/widget.h"

#include "common/overloaded.h"
#include "renderer-process/dom/editability.h"
#include "renderer-process/dom/forms/control_state.h"
#include "renderer-process/web/page/frames/frame_links.h"
#include "renderer-process/web/page/input/focus.h"
#include "renderer-process/web/page/input/user_input.h"
#include "renderer-process/web/page/rendering/frame_visibility.h"
#include "renderer-process/web/page/rendering/scrolling.h"
#include "renderer-process/web/page/widget/widgets.h"

namespace bulkhead::web {
namespace {

// The name of the input's task, as `explain` prints it.
std::string task_name_for(const msg::Input& input) {
  return std::visit(
      Overloaded{
          [](const msg::MouseInput& mouse) { return fmt::format("mouse {}", enum_name(mouse.action)); },
          [](const msg::KeyInput& key) { return fmt::format("key {}", enum_name(key.action)); },
          [](const msg::WheelInput&) { return std::string("wheel"); },
          [](const msg::TextInput&) { return std::string("text input"); },
      },
      input);
}

}  // namespace

Widget::Widget(Widgets& owner, Window& window, Size viewport) : owner_(owner), window_(window) {
  view().set_client(this);
  view().set_viewport(viewport);
}

Widget::~Widget() {
  view().set_client(nullptr);
  if (owner_.has_compositor()) owner_.compositor().remove(document());
}

bool Widget::wants_display_lists() const {
  return window_->is_visible() && owner_.is_connected();
}

void Widget::commit_now() {
  commit(view().paint_now());
}

void Widget::commit_if_newly_loaded() {
  if (window_->has_loaded() && !has_committed_since_load_ && wants_display_lists()) commit_now();
}

void Widget::commit(std::shared_ptr<const display::DisplayList> list) {
  if (!owner_.start_compositor()) return;
  update_hints();
  has_committed_since_load_ = window_->has_loaded();
  if (list == committed_.lock()) return;
  committed_ = list;
  owner_.compositor().commit(document(), std::move(list), window_->frame().parent == nullptr);
}

void Widget::drop_display_list() {
  committed_.reset();
  if (owner_.has_compositor()) owner_.compositor().shed(document());
}

void Widget::remote_frame_resized(Frame& frame, Size size) {
  report(msg::RemoteFrameResized{frame.id, size});
}

void Widget::handle(const msg::SetFocus& order) {
  window_->tasks().post({.source = loop::TaskSource::user_interaction,
                         .name = order.has_focus ? "gain the focus" : "lose the focus",
                         .priority = loop::Priority::input,
                         .steps = [window = window_, order] { set_page_focus(*window, order.has_focus); }});
}

// The <iframe> of a frame below this local root. Null if it has gone.
dom::Element* Widget::owner_of(FrameId frame) const {
  for (const js::Root<Frame>& each : window_->frame().subtree()) {
    if (each->id == frame && each->owner != nullptr && window_of(*each->owner) != nullptr) return each->owner;
  }
  return nullptr;
}

void Widget::handle(const msg::ScrollFrameIntoView& order) {
  if (dom::Element* iframe = owner_of(order.frame))
    View::of(*iframe)->scrolling().reveal_in_frame(*iframe, order.rect, order.alignments);
}

void Widget::handle(const msg::WatchRemoteFrame& order) {
  if (const dom::Element* iframe = owner_of(order.frame))
    FrameVisibility::of(*window_of(*iframe)).watch_child(order.frame);
}

void Widget::handle(const msg::SetVisibleArea& order) {
  if (FrameVisibility* visibility = FrameVisibility::find(*window_)) visibility->set_visible_area(order.area);
}

void Widget::handle(const compositor::Scrolled& scrolled) {
  view().compositor_scrolled(scrolled.scroller, scrolled.offset, scrolled.generation);
}

void Widget::handle(const compositor::ForwardedInput& forwarded) {
  const auto steps = [&owner = owner_, window = window_, forwarded] {
    const InputResult result = handle_input(*window, forwarded.input);
    // A listener may have removed the frame.
    if (Widget* widget = owner.find(forwarded.document)) widget->finish_input(forwarded, result);
  };
  window_->tasks().post({.source = loop::TaskSource::user_interaction,
                         .name = task_name_for(forwarded.input),
                         .priority = loop::Priority::input,
                         .steps = steps});
}

void Widget::finish_input(const compositor::ForwardedInput& forwarded, const InputResult& result) {
  if (const auto* mouse = std::get_if<msg::MouseInput>(&forwarded.input))
    update_cursor(*mouse, result.cursor);
  update_hints();
  if (forwarded.may_scroll) owner_.compositor().on_input_handled(document(), forwarded.id, result.consumed);
  if (forwarded.id && (result.consumed || !forwarded.may_scroll)) report(msg::InputHandled{forwarded.id});
}

void Widget::update_cursor(const msg::MouseInput& mouse, msg::Cursor cursor) {
  if (mouse.action == msg::MouseAction::leave) return cursor_.reset();
  if (std::exchange(cursor_, cursor) != cursor) report(msg::CursorChanged{cursor});
}

void Widget::update_hints() {
  const dom::Element* focused = focused_window(*window_).document().user_targets().focused();
  const compositor::InputHints hints{
      may_cancel_wheel(*window_),
      focused != nullptr && (dom::is_text_field(*focused) || dom::is_editable(*focused))};
  if (!owner_.has_compositor() || std::exchange(hints_, hints) == hints) return;
  owner_.compositor().set_hints(document(), hints);
}

void Widget::report(decltype(msg::WidgetReport::what) what) const {
  window_->environment().send(msg::WidgetReport{document(), what});
}

}  // namespace bulkhead::web
