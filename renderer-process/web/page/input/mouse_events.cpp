#include "renderer-process/web/page/input/mouse_events.h"

#include <ranges>

#include "renderer-process/dom/flat_tree.h"
#include "renderer-process/dom/mutation_observer.h"
#include "renderer-process/web/page/frames/window.h"
#include "renderer-process/web/page/input/ui_events.h"

namespace bulkhead::web {
namespace {

bool is_click_type(std::string_view type) {
  return type == "click" || type == "auxclick" || type == "contextmenu";
}

// `element` and its ancestors, innermost first, without those that also hold `other`.
dom::RootedNodes ancestors_not_shared(dom::Element* element, const dom::Element* other) {
  dom::RootedNodes nodes;
  for (dom::Node* node = element; node != nullptr && !dom::flat_contains(*node, other);) {
    nodes.emplace_back(node);
    dom::Element* parent = dom::composed_parent(*node);
    node = parent != nullptr ? parent : node->parent();
  }
  return nodes;
}

}  // namespace

js::Root<dom::Event> MouseEvents::make(const js::Interface& kind, const std::string& type) const {
  dom::EventFlags flags = kUserEventFlags;
  if (type.ends_with("enter") || type.ends_with("leave")) flags = {};
  if (type.ends_with("capture")) flags.cancelable = false;
  const Point movement = type.ends_with("move") ? movement_ : Point();
  js::Root<dom::Event> event = make_event(kind, type,
                                          {{"view", js::Value::of(&window_)},
                                           {"clientX", js::to_js(position_.x)},
                                           {"clientY", js::to_js(position_.y)},
                                           {"screenX", js::to_js(input_.x)},
                                           {"screenY", js::to_js(input_.y)},
                                           {"movementX", js::to_js(movement.x)},
                                           {"movementY", js::to_js(movement.y)}},
                                          flags);
  set_modifier_fields(*event, input_.modifiers);
  set_button_fields(*event);
  return event;
}

void MouseEvents::set_button_fields(dom::Event& event) const {
  const std::string_view type = event.type;
  const bool is_pointer_type = type.find("pointer") != type.npos;
  const bool is_about_button = type.ends_with("down") || type.ends_with("up") || type.ends_with("click") ||
                               type == "contextmenu" ||
                               (type == "pointermove" && input_.action != msg::MouseAction::move);
  const int button =
      is_about_button && input_.button != msg::MouseButton::none ? static_cast<int>(input_.button) : -1;
  event.set_field("button", js::to_js(is_pointer_type ? button : std::max(button, 0)));
  event.set_field("which", js::to_js(button < 0 && !is_pointer_type ? input_.buttons & 1 : button + 1));
  event.set_field("buttons", js::to_js(input_.buttons));
  if (is_about_button && !is_pointer_type && type != "contextmenu")
    event.set_field("detail", js::to_js(input_.click_count));
  if (!event.interface().is_a(dom::pointer_event_interface)) return;
  event.set_field("pointerId", js::to_js(kMousePointerId));
  event.set_field("pointerType", js::to_js("mouse"));
  event.set_field("isPrimary", js::to_js(is_pointer_type));
  event.set_field("pressure", js::to_js(input_.buttons != 0 && is_pointer_type ? 0.5 : 0));
}

bool MouseEvents::fire(dom::Node& target, const std::string& type, dom::Element* related) const {
  const js::Root<dom::Node> keep_target(target);
  const bool is_pointer_event = is_click_type(type) || type.find("pointer") != type.npos;
  const js::Root<dom::Event> event =
      make(is_pointer_event ? dom::pointer_event_interface : dom::mouse_event_interface, type);
  event->set_field("relatedTarget", js::Value::of(related));
  return target.fire(*event);
}

void MouseEvents::fire_boundary_events(const js::Root<dom::Element>& from,
                                       const js::Root<dom::Element>& to) const {
  const dom::RootedNodes left = ancestors_not_shared(from.get(), to.get());
  const dom::RootedNodes entered = ancestors_not_shared(to.get(), from.get());
  for (const std::string family : {"pointer", "mouse"}) {
    if (from) fire(*from, family + "out", to.get());
    for (const js::Root<dom::Node>& node : left) {
      fire(*node, family + "leave", to.get());
    }
    if (to) fire(*to, family + "over", from.get());
    for (std::size_t i = entered.size(); i-- > 0;) {
      fire(*entered[i], family + "enter", from.get());
    }
  }
}

}  // namespace bulkhead::web
