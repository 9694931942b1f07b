#include "renderer-process/web/page/input/mouse.h"

#include <utility>

#include "renderer-process/dom/flat_tree.h"
#include "renderer-process/dom/popover.h"
#include "renderer-process/js/binder.h"
#include "renderer-process/web/page/frames/frame_links.h"
#include "renderer-process/web/page/input/bindings.h"
#include "renderer-process/web/page/input/control_input.h"
#include "renderer-process/web/page/input/document_editor.h"
#include "renderer-process/web/page/input/focus.h"
#include "renderer-process/web/page/input/mouse_events.h"
#include "renderer-process/web/page/rendering/view.h"
#include "renderer-process/web/scope/supplement.h"

namespace bulkhead::web {
namespace {

using dom::Element;
using msg::MouseAction;
using msg::MouseButton;

msg::Cursor cursor_for_keyword(std::string_view keyword) {
  using enum msg::Cursor;
  constexpr std::pair<std::string_view, msg::Cursor> kCursors[] = {
      {"pointer", pointer},         {"text", text},           {"wait", wait},          {"progress", wait},
      {"crosshair", crosshair},     {"move", move},           {"grab", move},          {"grabbing", move},
      {"not-allowed", not_allowed}, {"no-drop", not_allowed}, {"ew-resize", resize_x}, {"e-resize", resize_x},
      {"w-resize", resize_x},       {"col-resize", resize_x}, {"ns-resize", resize_y}, {"n-resize", resize_y},
      {"s-resize", resize_y},       {"row-resize", resize_y}};
  const auto* found = std::ranges::find(kCursors, keyword, &std::pair<std::string_view, msg::Cursor>::first);
  return found == std::end(kCursors) ? arrow : found->second;
}

// What is inert lets the pointer through, to a modal dialog's backdrop or to what is around it.
Element* element_under(Window& window, Point position) {
  Element* element = View::of(window).element_at(position);
  while (element != nullptr && is_inert(*element)) {
    element = dom::composed_parent(*element);
  }
  if (element == nullptr) element = window.document().user_targets().modal_dialog();
  return element != nullptr ? element : window.document().first_element_child();
}

Point position_inside(Window& window, Element& iframe, Point position) {
  return position - View::of(window).content_rect(iframe).origin();
}

// A disabled control, and what is in it, get no presses or clicks.
bool is_in_disabled_control(const Element* element) {
  while (element != nullptr && !(element->is_form_control() && element->is_disabled())) {
    element = dom::composed_parent(*element);
  }
  return element != nullptr;
}

// The mouse, as one window sees it.
class Mouse final : public Supplement<Mouse, Window> {
 public:
  BULKHEAD_INTERFACE("Mouse", nullptr)
  using Supplement::Supplement;

  void trace(js::Tracer& tracer) const override {
    Supplement::trace(tracer);
    tracer(captor_);
    tracer(next_captor_);
    tracer(press_target_);
  }

  InputResult handle(const msg::MouseInput& input, Point position);

  // https://w3c.github.io/pointerevents/#pointer-capture
  bool is_captured_by(const Element& element) const { return next_captor_ == &element; }
  void set_captor(Element* element) { next_captor_ = buttons_ != 0 ? element : nullptr; }

 private:
  Window& window() const { return scope(); }
  dom::UserTargets& targets() const { return window().document().user_targets(); }
  bool is_here(const Element* element) const {
    return element != nullptr && element->is_connected() && window_of(*element) == &window();
  }

  Element* choose_target(const MouseEvents& events);
  void update_capture(const MouseEvents& events);
  void update_hover(const MouseEvents& events, const js::Root<Element>& target);
  bool move(const MouseEvents& events, Element& target);
  bool press(const MouseEvents& events, Element& target);
  bool release(const MouseEvents& events, Element& target);
  bool click(const MouseEvents& events, Element& released_on);

  Element* captor_ = nullptr;
  Element* next_captor_ = nullptr;
  Element* press_target_ = nullptr;
  std::optional<Point> last_position_;
  msg::MouseButtons buttons_ = 0;
  bool sends_mouse_events_ = true;  // Cancelling pointerdown stops them until the buttons are up.
  bool is_dragging_control_ = false;
  bool is_selecting_ = false;
};

InputResult Mouse::handle(const msg::MouseInput& input, Point position) {
  const js::RealmScope realm(window());
  const MouseEvents events(window(), input, position, position - last_position_.value_or(position));
  last_position_ = position;
  buttons_ = input.buttons;
  update_capture(events);
  const js::Root<Element> target = choose_target(events);
  update_hover(events, target);
  if (!is_here(target.get())) return {};

  if (Window* inner = window_inside(target.get())) {
    if (input.action != MouseAction::move) press_target_ = input.buttons != 0 ? target.get() : nullptr;
    return Mouse::of(*inner).handle(input, position_inside(window(), *target, position));
  }
  const msg::Cursor cursor = cursor_for_keyword(View::of(window()).cursor_of(*target));
  if (input.action == MouseAction::down) return {press(events, *target), cursor};
  return {input.action == MouseAction::up ? release(events, *target) : move(events, *target), cursor};
}

// A frame in which a button went down keeps the mouse until it comes up.
Element* Mouse::choose_target(const MouseEvents& events) {
  if (events.input().action == MouseAction::leave || window().is_shut_down()) return nullptr;
  if (is_here(captor_)) return captor_;
  const bool is_held = events.input().buttons != 0 || events.input().action == MouseAction::up;
  if (is_held && is_here(press_target_) && window_inside(press_target_) != nullptr) return press_target_;
  return element_under(window(), events.position());
}

void Mouse::update_capture(const MouseEvents& events) {
  if (!is_here(next_captor_)) next_captor_ = nullptr;
  if (captor_ == next_captor_) return;
  const js::Root<Element> old = std::exchange(captor_, next_captor_);
  if (old) events.fire(*old, "lostpointercapture");
  if (captor_ != nullptr) events.fire(*captor_, "gotpointercapture");
}

void Mouse::update_hover(const MouseEvents& events, const js::Root<Element>& target) {
  const js::Root<Element> old = targets().hovered();
  if (old.get() == target.get()) return;
  targets().set_hovered(target.get());
  if (Window* inner = window_inside(old.get())) {
    msg::MouseInput leaving = events.input();
    leaving.action = MouseAction::leave;
    Mouse::of(*inner).handle(leaving, position_inside(window(), *old, events.position()));
  }
  events.fire_boundary_events(old, target);
}

bool Mouse::move(const MouseEvents& events, Element& target) {
  events.fire(target, "pointermove");
  const bool goes_on = !sends_mouse_events_ || events.fire(target, "mousemove");
  if (is_dragging_control_ && buttons_ != 0 && is_here(press_target_))
    drag_in_control(*press_target_, events);
  if (is_selecting_ && buttons_ != 0 && !window().is_shut_down()) document_editor->drag(events);
  return !goes_on;
}

bool Mouse::press(const MouseEvents& events, Element& target) {
  const MouseButton button = events.input().button;
  const bool is_primary = button == MouseButton::left;
  window().note_user_input();
  press_target_ = &target;
  if (is_primary) targets().set_pressed(&target);
  if ((buttons_ & ~msg::bit_of(button)) == 0) {
    sends_mouse_events_ = events.fire(target, "pointerdown");
  } else {
    events.fire(target, "pointermove");
  }

  const bool is_disabled = is_in_disabled_control(&target);
  const bool goes_on = sends_mouse_events_ && (is_disabled || events.fire(target, "mousedown"));
  if (goes_on && is_here(&target)) {
    const bool had_focus = target.has_state(dom::ElementState::focus);
    Element* focusable = &target;
    while (focusable != nullptr && focusable_area_of(*focusable) == nullptr) {
      focusable = dom::composed_parent(*focusable);
    }
    focusable != nullptr ? focus_element(*focusable, FocusCause::mouse) : clear_focus(window());
    is_dragging_control_ = is_primary && !is_disabled && is_here(&target);
    if (is_dragging_control_) press_in_control(target, events, had_focus);
    is_selecting_ = is_dragging_control_ && is_here(&target) && document_editor->press(events, target);
  }
  if (button == MouseButton::right) return !events.fire(target, "contextmenu");
  return !goes_on;
}

bool Mouse::release(const MouseEvents& events, Element& target) {
  if (events.input().button == MouseButton::left) targets().set_pressed(nullptr);
  is_selecting_ = false;
  if (buttons_ == 0 && is_here(press_target_)) dom::light_dismiss_popovers(*press_target_, target);
  events.fire(target, buttons_ == 0 ? "pointerup" : "pointermove");
  if (sends_mouse_events_ && !is_in_disabled_control(&target)) events.fire(target, "mouseup");
  if (std::exchange(is_dragging_control_, false) && is_here(press_target_))
    release_in_control(*press_target_);
  if (buttons_ == 0) {
    sends_mouse_events_ = true;
    if (captor_ != nullptr) press_target_ = captor_;
    next_captor_ = nullptr;
    update_capture(events);
  }
  return click(events, target);
}

// It goes to the nearest element that holds both ends of the click.
bool Mouse::click(const MouseEvents& events, Element& released_on) {
  Element* common = std::exchange(press_target_, nullptr);
  while (common != nullptr && !dom::flat_contains(*common, &released_on)) {
    common = dom::composed_parent(*common);
  }
  const js::Root<Element> target = common;
  if (!is_here(common) || is_in_disabled_control(common) || events.input().click_count == 0) return false;
  if (events.input().button != MouseButton::left) return !events.fire(*target, "auxclick");
  const bool goes_on = events.fire(*target, "click");
  if (events.input().click_count == 2) events.fire(*target, "dblclick");
  return !goes_on;
}

Mouse& mouse_for_pointer(Element& element, int pointer_id) {
  if (pointer_id != kMousePointerId) throw js::dom_exception("NotFoundError", "there is no such pointer");
  Window* window = window_of(element);
  if (window == nullptr || !element.is_connected())
    throw js::dom_exception("InvalidStateError", "the element is not being shown");
  return Mouse::of(*window);
}

bool has_pointer_capture(Element& element, int pointer_id) {
  Window* window = window_of(element);
  return pointer_id == kMousePointerId && window != nullptr && Mouse::of(*window).is_captured_by(element);
}

}  // namespace

InputResult handle_mouse(Window& local_root, const msg::MouseInput& input) {
  if (input.action == MouseAction::down) note_input_device(local_root, FocusCause::mouse);
  return Mouse::of(local_root).handle(input, {input.x, input.y});
}

bool handle_wheel(Window& local_root, const msg::WheelInput& input) {
  Window* window = &local_root;
  Point position{input.x, input.y};
  js::Root<Element> target = element_under(*window, position);
  while (Window* inner = window_inside(target.get())) {
    position = position_inside(*window, *target, position);
    window = inner;
    target = element_under(*window, position);
  }
  if (!target) return false;

  const js::RealmScope realm(*window);
  const msg::MouseInput mouse{.x = input.x, .y = input.y, .modifiers = input.modifiers};
  const js::Root<dom::Event> event =
      MouseEvents(*window, mouse, position).make(wheel_event_interface, "wheel");
  event->flags.cancelable = window->document().may_cancel_wheel;
  event->set_field("deltaX", js::to_js(input.delta_x));
  event->set_field("deltaY", js::to_js(input.delta_y));
  return !target->fire(*event);
}

void bind_pointer_capture() {
  js::Binder<Element>(kWindow)
      .method("hasPointerCapture", has_pointer_capture)
      .method("setPointerCapture",
              [](Element& element, int pointer_id) {
                mouse_for_pointer(element, pointer_id).set_captor(&element);
              })
      .method("releasePointerCapture", [](Element& element, int pointer_id) {
        if (has_pointer_capture(element, pointer_id))
          mouse_for_pointer(element, pointer_id).set_captor(nullptr);
      });
}

}  // namespace bulkhead::web
