// What mouse and keyboard events work out from their fields: https://w3c.github.io/uievents/

#include <cmath>

#include "renderer-process/web/bindings.h"
#include "renderer-process/web/dom_bindings/event_kinds.h"
#include "renderer-process/web/input/frame_links.h"
#include "renderer-process/web/rendering/view.h"

namespace bulkhead::web {
namespace {

using dom::Event;

double number_field(const Event& event, std::string_view name) {
  return event.field(name).is_undefined() ? 0 : event.field(name).to_number();
}

// As in Chromium, only pointer events other than clicks have fractions. Offsets are rounded, and the rest
// floored.
double shown_coordinate(const Event& event, double coordinate, double rounding = 0) {
  const bool is_exact =
      event.interface().is_a(dom::pointer_event_interface) && event.type.starts_with("pointer");
  return is_exact ? coordinate : std::floor(coordinate + rounding);
}

Point page_origin(const Event& event) {
  auto* frame = js::as<Frame>(event.field("view").cell());
  Window* window = frame == nullptr ? nullptr : frame->accessible_window();
  return window == nullptr ? Point() : -window->part<View>().scroll_offset();
}

// The corner of the target's padding box.
Point offset_origin(const Event& event) {
  auto* target = js::as<dom::Element>(event.target);
  Window* window = target == nullptr ? nullptr : window_of(*target);
  if (window == nullptr || !target->is_connected()) return page_origin(event);
  View& view = window->part<View>();
  const auto width_of = [&](std::string_view border) {
    return std::strtof(view.computed_value(*target, border).c_str(), nullptr);
  };
  return view.bounding_rect(*target).origin() +
         Point{width_of("border-left-width"), width_of("border-top-width")};
}

void bind_coordinates(const std::string& axis, float Point::* part, const char* client, const char* screen) {
  const auto relative_to = [=](Point (*origin)(const Event&), double rounding) {
    return [=](Event& event) {
      return shown_coordinate(event, number_field(event, client) - origin(event).*part, rounding);
    };
  };
  const auto plain = [](const char* field) {
    return [field](Event& event) { return shown_coordinate(event, number_field(event, field)); };
  };
  js::Binder<Event>(dom::mouse_event_interface, kWindow)
      .getter(screen, plain(screen))
      .getter(client, plain(client))
      .getter(axis == "X" ? "x" : "y", plain(client))
      .getter("page" + axis, relative_to(page_origin, 0))
      .getter("offset" + axis, relative_to(offset_origin, 0.5));
}

bool modifier_state(Event& event, const std::string& key) {
  if (key == "Control") return event.field("ctrlKey").to_boolean();
  if (key == "Shift") return event.field("shiftKey").to_boolean();
  if (key == "Alt") return event.field("altKey").to_boolean();
  return key == "Meta" && event.field("metaKey").to_boolean();
}

double legacy_which(Event& event) {
  if (event.interface().is_a(keyboard_event_interface)) return number_field(event, "keyCode");
  const bool follows_button =
      event.interface().is_a(dom::mouse_event_interface) && !(event.is_trusted && event.has_field("which"));
  return follows_button ? number_field(event, "button") + 1 : number_field(event, "which");
}

}  // namespace

void bind_ui_events() {
  js::Binder<Event>(dom::ui_event_interface, kWindow).getter("which", legacy_which);
  bind_coordinates("X", &Point::x, "clientX", "screenX");
  bind_coordinates("Y", &Point::y, "clientY", "screenY");
  js::Binder<Event>(dom::mouse_event_interface, kWindow).method("getModifierState", modifier_state);
  js::Binder<Event>(keyboard_event_interface, kWindow)
      .constant("DOM_KEY_LOCATION_STANDARD", 0)
      .constant("DOM_KEY_LOCATION_LEFT", 1)
      .constant("DOM_KEY_LOCATION_RIGHT", 2)
      .constant("DOM_KEY_LOCATION_NUMPAD", 3)
      .method("getModifierState", modifier_state);
  js::Binder<Event>(wheel_event_interface, kWindow)
      .constant("DOM_DELTA_PIXEL", 0)
      .constant("DOM_DELTA_LINE", 1)
      .constant("DOM_DELTA_PAGE", 2);

  bind_event_initializer(dom::ui_event_interface, "initUIEvent", "view detail");
  bind_event_initializer(dom::mouse_event_interface, "initMouseEvent",
                         "view detail screenX screenY clientX clientY ctrlKey altKey shiftKey metaKey button "
                         "relatedTarget");
  bind_event_initializer(keyboard_event_interface, "initKeyboardEvent",
                         "view key location ctrlKey altKey shiftKey metaKey");
}

}  // namespace bulkhead::web
