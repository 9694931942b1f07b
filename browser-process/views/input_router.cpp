#include "browser-process/views/input_router.h"

#include <algorithm>

#include "browser-process/tabs/tab.h"
#include "common/text.h"

namespace bulkhead {
namespace {

// A page that is this far behind is not listening. Further input is dropped, but for the wheel's, which its
// compositor answers.
constexpr std::size_t kMostUnanswered = 1000;

// https://html.spec.whatwg.org/multipage/interaction.html#activation-triggering-input-event
bool triggers_activation(const msg::Input& input) {
  if (const auto* mouse = std::get_if<msg::MouseInput>(&input))
    return mouse->action == msg::MouseAction::down;
  if (const auto* key = std::get_if<msg::KeyInput>(&input))
    return key->action == msg::KeyAction::down && key->key != "Escape";
  return std::holds_alternative<msg::TextInput>(input);
}

bool types_text(const msg::Input& input) {
  const auto* key = std::get_if<msg::KeyInput>(&input);
  return key != nullptr ? !trim(key->text).empty() : std::holds_alternative<msg::TextInput>(input);
}

void tell_of_focus(const SurfaceHost& surface, bool has_focus) {
  surface.document().renderer().send(msg::WidgetOrder{surface.document().id(), msg::SetFocus{has_focus}});
}

}  // namespace

void InputRouter::route(msg::Input input, Callback on_handled) {
  if (const auto* mouse = std::get_if<msg::MouseInput>(&input))
    return route_mouse(*mouse, std::move(on_handled));
  if (const auto* wheel = std::get_if<msg::WheelInput>(&input))
    return route_wheel(*wheel, std::move(on_handled));
  send(focused_surface(), std::move(input), std::move(on_handled));
}

void InputRouter::route_mouse(msg::MouseInput mouse, Callback on_handled) {
  if (mouse.action == msg::MouseAction::leave) {
    hover(nullptr);
    return finish(std::move(on_handled));
  }
  const FrameStack stack(surfaces_, tab_);
  const PlacedFrame& target = mouse_target(stack, mouse);
  const SurfaceHost* surface = surfaces_.find(*target.frame);
  hover(surface);
  if (surface == nullptr) return finish(std::move(on_handled));

  const Point local = target.from_tab({mouse.x, mouse.y});
  mouse.x = local.x;
  mouse.y = local.y;
  if (mouse.action == msg::MouseAction::move && !on_handled) return send_move(*surface, mouse);
  moves_.erase(hovered_);
  if (mouse.action == msg::MouseAction::down) {
    pressed_ = hovered_;
    focus(*surface);
    tab_.narrate("ui", fmt::format("sends a click at {:.0f},{:.0f} to the compositor of renderer {}", local.x,
                                   local.y, surface->document().renderer().pid()));
  }
  send(surface, mouse, std::move(on_handled));
}

const PlacedFrame& InputRouter::mouse_target(const FrameStack& stack, const msg::MouseInput& mouse) {
  const bool was_held =
      mouse.action == msg::MouseAction::up || (mouse.buttons & ~msg::bit_of(mouse.button)) != 0;
  if (const SurfaceHost* pressed = was_held ? surfaces_.find(pressed_) : nullptr) {
    const auto placed = std::ranges::find(stack.frames(), &pressed->document().frame(), &PlacedFrame::frame);
    if (placed != stack.frames().end()) return *placed;
  }
  return stack.frame_at({mouse.x, mouse.y});
}

void InputRouter::hover(const SurfaceHost* surface) {
  const DocumentId left =
      std::exchange(hovered_, surface != nullptr ? surface->document().id() : DocumentId{});
  if (left == hovered_) return;
  moves_.erase(left);
  send(surfaces_.find(left), msg::MouseInput{.action = msg::MouseAction::leave, .x = -1, .y = -1}, nullptr);
}

void InputRouter::send_move(const SurfaceHost& surface, const msg::MouseInput& move) {
  Moves& moves = moves_[surface.document().id()];
  if (moves.unanswered) {
    moves.next = move;
  } else {
    moves.unanswered = send(&surface, move, nullptr);
  }
}

void InputRouter::route_wheel(msg::WheelInput wheel, Callback on_handled) {
  const FrameStack stack(surfaces_, tab_);
  const PlacedFrame* target = &stack.frame_at({wheel.x, wheel.y});
  if (surfaces_.find(*target->frame) == nullptr) target = &stack.frames().front();
  const Point local = target->from_tab({wheel.x, wheel.y});
  wheel.x = local.x;
  wheel.y = local.y;
  // A page that has never been painted has nothing to scroll, and nobody to answer.
  const SurfaceHost* surface = surfaces_.find(*target->frame);
  send(surface != nullptr && surface->has_running_compositor() ? surface : nullptr, wheel,
       std::move(on_handled));
}

SurfaceHost* InputRouter::focused_surface() {
  SurfaceHost* focused = surfaces_.find(focused_);
  return focused != nullptr ? focused : surfaces_.find(tab_.main_frame());
}

void InputRouter::on_focus_requested(const SurfaceHost& surface, FrameId child) {
  if (!may_take_focus(surface.document())) return tell_of_focus(surface, false);
  const Frame* frame = tab_.find_frame(child);
  const SurfaceHost* inner =
      frame != nullptr && surfaces_.around(*frame) == &surface ? surfaces_.find(*frame) : nullptr;
  focus(inner != nullptr ? *inner : surface);
}

// Any other frame could take what the user is typing into the page around it.
bool InputRouter::may_take_focus(const DocumentHost& document) {
  if (document.user_activation().is_transient()) return true;
  if (document.principal().site == document.top_level_site()) return true;
  const SurfaceHost* focused = focused_surface();
  return focused != nullptr &&
         std::ranges::count(document.frame().documents_in_subtree(), &focused->document()) > 0;
}

void InputRouter::focus(const SurfaceHost& surface) {
  const SurfaceHost* before = focused_surface();
  if (before == &surface) return;
  if (before != nullptr) tell_of_focus(*before, false);
  focused_ = surface.document().id();
  tell_of_focus(surface, true);
}

msg::InputId InputRouter::send(const SurfaceHost* surface, msg::Input input, Callback on_handled) {
  const std::size_t allowance = kMostUnanswered * (std::holds_alternative<msg::WheelInput>(input) ? 2 : 1);
  const auto is_same_document = [&](const auto& sent) {
    return sent.second.document == surface->document().id();
  };
  if (surface == nullptr ||
      std::cmp_greater_equal(std::ranges::count_if(unanswered_, is_same_document), allowance)) {
    finish(std::move(on_handled));
    return {};
  }
  if (types_text(input)) surface->document().frame().tab().note_typing();
  if (triggers_activation(input)) UserActivation::expect(surface->document());
  const msg::InputId id = ids_.next();
  unanswered_[id] = {surface->document().id(), std::move(on_handled)};
  surface->send(msg::DeliverInput{surface->document().id(), id, std::move(input)});
  return id;
}

void InputRouter::on_handled(DocumentId document, msg::InputId id, Point unused) {
  const auto sent = unanswered_.find(id);
  if (sent == unanswered_.end() || sent->second.document != document) return;
  const SurfaceHost& surface = *surfaces_.find(document);
  const Frame& frame = surface.document().frame();
  if (const SurfaceHost* parent = unused != Point{} ? surfaces_.around(frame) : nullptr) {
    sent->second.document = parent->document().id();
    return parent->send(msg::ScrollAround{parent->document().id(), id, frame.id(), unused});
  }
  finish(std::move(unanswered_.extract(sent).mapped().on_handled));

  const auto moves = moves_.find(document);
  if (moves == moves_.end() || moves->second.unanswered != id) return;
  if (const auto next = moves_.extract(moves).mapped().next) send_move(surface, *next);
}

void InputRouter::on_document_gone(DocumentId document) {
  moves_.erase(document);
  for (auto sent = unanswered_.begin(); sent != unanswered_.end();) {
    const auto current = sent++;
    if (current->second.document != document) continue;
    finish(std::move(unanswered_.extract(current).mapped().on_handled));
  }
}

void InputRouter::finish(Callback on_handled) {
  if (on_handled) tasks_.post(std::move(on_handled));
}

}  // namespace bulkhead
