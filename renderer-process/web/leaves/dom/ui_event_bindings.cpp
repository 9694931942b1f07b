// The events of the mouse, the keys and the focus: https://w3c.github.io/uievents/

#include <cmath>

#include "renderer-process/web/leaves/cssom/resolved_values.h"
#include "renderer-process/web/leaves/dom/bindings.h"
#include "renderer-process/web/page/frames/frame_links.h"
#include "renderer-process/web/page/input/ui_events.h"
#include "renderer-process/web/page/rendering/view.h"
#include "renderer-process/web/values/events/event_kinds.h"

namespace bulkhead::web {
namespace {

using dom::Event;

js::Interface composition_event_interface{"CompositionEvent", &dom::ui_event_interface};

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
  return window == nullptr ? Point() : -View::of(*window).scroll_offset();
}

// The corner of the target's padding box.
Point offset_origin(const Event& event) {
  auto* target = js::as<dom::Element>(event.target);
  Window* window = target == nullptr ? nullptr : window_of(*target);
  if (window == nullptr || !target->is_connected()) return page_origin(event);
  View& view = View::of(*window);
  const auto width_of = [&](std::string_view border) {
    return std::strtof(resolved_value(*target, style::Pseudo::none, border).c_str(), nullptr);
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

void bind_fields() {
  using enum FieldType;
  bind_event_kind(dom::ui_event_interface, kWindow,
                  {{"view", window}, {"detail", integer}, {"which", integer}});
  bind_event_kind(dom::mouse_event_interface, kWindow,
                  {{"screenX", number},
                   {"screenY", number},
                   {"clientX", number},
                   {"clientY", number},
                   {"movementX", integer},
                   {"movementY", integer},
                   {"button", integer},
                   {"buttons", integer},
                   {"ctrlKey", boolean},
                   {"shiftKey", boolean},
                   {"altKey", boolean},
                   {"metaKey", boolean},
                   {"relatedTarget", event_target}});
  bind_event_kind(dom::pointer_event_interface, kWindow,
                  {{"pointerId", integer},
                   {"width", number_or_one},
                   {"height", number_or_one},
                   {"pressure", number},
                   {"tangentialPressure", number},
                   {"tiltX", integer},
                   {"tiltY", integer},
                   {"twist", integer},
                   {"pointerType", string},
                   {"isPrimary", boolean}});
  bind_event_kind(wheel_event_interface, kWindow,
                  {{"deltaX", number}, {"deltaY", number}, {"deltaZ", number}, {"deltaMode", integer}});
  bind_event_kind(keyboard_event_interface, kWindow,
                  {{"key", string},
                   {"code", string},
                   {"location", integer},
                   {"repeat", boolean},
                   {"isComposing", boolean},
                   {"ctrlKey", boolean},
                   {"shiftKey", boolean},
                   {"altKey", boolean},
                   {"metaKey", boolean},
                   {"charCode", integer},
                   {"keyCode", integer}});
  bind_event_kind(input_event_interface, kWindow,
                  {{"data", nullable_string}, {"inputType", string}, {"isComposing", boolean}});
  bind_event_kind(composition_event_interface, kWindow, {{"data", string}});
  bind_event_kind(focus_event_interface, kWindow, {{"relatedTarget", event_target}});
}

}  // namespace

void bind_ui_events() {
  bind_fields();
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
  bind_event_initializer(composition_event_interface, "initCompositionEvent", "view data");
  bind_event_initializer(dom::mouse_event_interface, "initMouseEvent",
                         "view detail screenX screenY clientX clientY ctrlKey altKey shiftKey metaKey button "
                         "relatedTarget");
  bind_event_initializer(keyboard_event_interface, "initKeyboardEvent",
                         "view key location ctrlKey altKey shiftKey metaKey");
}

}  // namespace bulkhead::web
