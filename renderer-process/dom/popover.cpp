#include "renderer-process/dom/popover.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "common/text.h"
#include "renderer-process/dom/flat_tree.h"
#include "renderer-process/dom/rare_data.h"
#include "renderer-process/dom/reflected_elements.h"
#include "renderer-process/js/exception.h"

namespace bulkhead::dom {
namespace {

struct PopoverState final : js::Cell {
  BULKHEAD_INTERFACE("PopoverState", nullptr)

  static PopoverState& of(Element& element) { return view_of<PopoverState>(element, View::popover); }

  void trace(js::Tracer& tracer) const override {
    tracer(previously_focused);
    tracer(invoker);
    tracer(source);
  }

  PopoverMode shown_as = PopoverMode::none;
  Element* previously_focused = nullptr;
  Element* invoker = nullptr;
  bool is_hiding = false;  // Its `beforetoggle` is being dispatched.

  // Of the `toggle` event that is due, if one is. Only the latest task fires it.
  std::optional<bool> was_open;
  Element* source = nullptr;
  unsigned latest_task = 0;
};

bool is_open(const Element& element) {
  return element.has_state(ElementState::popover_open);
}

bool closes_by_itself(Element& element) {
  return is_open(element) && PopoverState::of(element).shown_as != PopoverMode::manual;
}

// The open popovers that close by themselves, from the bottom up.
std::vector<js::Root<Element>> stack_of(Document& document) {
  std::vector<js::Root<Element>> stack;
  for (Element* element : document.user_targets().top_layer()) {
    if (closes_by_itself(*element)) stack.emplace_back(element);
  }
  return stack;
}

// https://html.spec.whatwg.org/multipage/popover.html#check-popover-validity. Null if it can be shown.
const char* obstacle_to_showing(const Element& element) {
  if (!element.is_connected() || element.document().observer() == nullptr)
    return "the popover is not in a document that is shown";
  return element.has_state(ElementState::modal) ? "the popover is open as a modal dialog" : nullptr;
}

void check_is_popover(const Element& element) {
  if (popover_mode_of(element) == PopoverMode::none)
    throw js::dom_exception("NotSupportedError", "the element has no popover attribute");
}

// False if there is nothing to do.
bool check_can_show(const Element& element) {
  check_is_popover(element);
  if (is_open(element)) return false;
  if (const char* obstacle = obstacle_to_showing(element))
    throw js::dom_exception("InvalidStateError", obstacle);
  return true;
}

// False if a listener cancelled it.
bool fire_toggle_event(Element& element, const char* type, bool was_open, bool is_now_open, Element* source,
                       EventFlags flags = {}) {
  const js::Root<Event> event = js::make<Event>(type, flags, toggle_event_interface);
  event->set_field("oldState", js::Value::string(was_open ? "open" : "closed"));
  event->set_field("newState", js::Value::string(is_now_open ? "open" : "closed"));
  event->set_field("source", js::Value::of(source == nullptr ? nullptr : &retarget(*source, &element)));
  return element.fire(*event);
}

// Several changes in a row make one event.
void queue_toggle_event(Element& element, Element* source) {
  DocumentObserver* observer = element.document().observer();
  if (observer == nullptr) return;
  PopoverState& state = PopoverState::of(element);
  if (!state.was_open) state.was_open = !is_open(element);
  state.source = source;
  observer->queue_task("fire toggle",
                       [keep = js::Root<Element>(element), &state, task = ++state.latest_task] {
                         if (task != state.latest_task) return;
                         const js::Root<Element> cause = std::exchange(state.source, nullptr);
                         fire_toggle_event(*keep, "toggle", *std::exchange(state.was_open, std::nullopt),
                                           is_open(*keep), cause.get());
                       });
}

// The nearest popover that closes by itself and holds `node`, or is `node`.
Element* enclosing_popover(Element* node) {
  while (node != nullptr && !closes_by_itself(*node)) {
    node = composed_parent(*node);
  }
  return node;
}

// Of two open popovers, the one nearer the top. Either may be null.
Element* higher_of(Element* one, Element* other) {
  if (one == nullptr || other == nullptr) return one != nullptr ? one : other;
  const std::vector<Element*>& layer = one->document().user_targets().top_layer();
  return std::ranges::find(layer, one) > std::ranges::find(layer, other) ? one : other;
}

// https://html.spec.whatwg.org/multipage/popover.html#popover-target-element
Element* popover_target_of(Element& button) {
  if ((!button.is_html("button"_name) && !button.is_html("input"_name)) || button.is_disabled())
    return nullptr;
  Element* target = reflected_element(button, "popovertarget"_name);
  return target != nullptr && popover_mode_of(*target) != PopoverMode::none ? target : nullptr;
}

// https://html.spec.whatwg.org/multipage/popover.html#topmost-clicked-popover
Element* clicked_popover(Element& clicked) {
  Element* targeted = nullptr;
  for (Element* at = &clicked; at != nullptr && targeted == nullptr; at = composed_parent(*at)) {
    Element* target = popover_target_of(*at);
    if (target != nullptr && closes_by_itself(*target)) targeted = target;
  }
  return higher_of(enclosing_popover(&clicked), targeted);
}

// The popovers that were opened from within an open one, or after it, from the top down.
std::vector<js::Root<Element>> popovers_above(Document& document, const Element* floor) {
  std::vector<js::Root<Element>> stack = stack_of(document);
  std::ranges::reverse(stack);
  stack.erase(std::ranges::find(stack, floor, &js::Root<Element>::get), stack.end());
  return stack;
}

// For one that has nothing above it to hide.
void hide_alone(Element& element, bool restores_focus, Element* source) {
  PopoverState& state = PopoverState::of(element);
  if (is_open(element) && !std::exchange(state.is_hiding, true)) {
    fire_toggle_event(element, "beforetoggle", true, false, source);
    state.is_hiding = false;
  }
  if (!is_open(element)) return;
  UserTargets& targets = element.document().user_targets();
  targets.set_popover_open(element, false);
  queue_toggle_event(element, source);
  const js::Root<Element> previous = std::exchange(state.previously_focused, nullptr);
  DocumentObserver* observer = element.document().observer();
  if (previous && restores_focus && observer != nullptr && flat_contains(element, targets.focused()))
    observer->focus_requested(*previous);
}

// https://html.spec.whatwg.org/multipage/popover.html#hide-all-popovers-until. A null `floor` means all.
void hide_above(Document& document, const Element* floor, bool restores_focus, bool only_hints = false) {
  for (const js::Root<Element>& popover : popovers_above(document, floor)) {
    if (only_hints && PopoverState::of(*popover).shown_as != PopoverMode::hint) return;
    hide_alone(*popover, restores_focus, nullptr);
  }
}

// https://html.spec.whatwg.org/multipage/popover.html#hide-popover-algorithm
void hide(Element& element, Element* source) {
  const js::Root<Element> keep_element(element);
  if (closes_by_itself(element)) hide_above(element.document(), &element, true);
  hide_alone(element, true, source);
}

// https://html.spec.whatwg.org/multipage/popover.html#popover-focusing-steps
void focus_contents(Element& popover) {
  const auto asks = [](const Element& element) { return element.has_attribute("autofocus"_name); };
  const js::Root<Element> candidate = asks(popover) ? &popover : popover.find_descendant(asks);
  if (candidate) popover.document().observer()->focus_requested(*candidate);
}

}  // namespace

PopoverMode popover_mode_of(const Element& element) {
  const Name* value = element.is_html() ? element.attribute("popover"_name) : nullptr;
  if (value == nullptr) return PopoverMode::none;
  if (value->empty() || equals_ignoring_case(*value, "auto")) return PopoverMode::automatic;
  return equals_ignoring_case(*value, "hint") ? PopoverMode::hint : PopoverMode::manual;
}

// https://html.spec.whatwg.org/multipage/popover.html#show-popover
void show_popover(Element& element, Element* invoker) {
  const js::Root<Element> keep_element(element);
  const js::Root<Element> keep_invoker(invoker);
  if (!check_can_show(element) ||
      !fire_toggle_event(element, "beforetoggle", false, true, invoker, {.cancelable = true}) ||
      !check_can_show(element))
    return;
  const PopoverMode mode = popover_mode_of(element);
  if (mode != PopoverMode::manual) {
    const Element* parent =
        higher_of(enclosing_popover(composed_parent(element)), enclosing_popover(invoker));
    hide_above(element.document(), parent, false, mode == PopoverMode::hint);
    if (popover_mode_of(element) != mode)
      throw js::dom_exception("InvalidStateError",
                              "the popover attribute changed while other popovers closed");
    if (!check_can_show(element)) return;
  }
  UserTargets& targets = element.document().user_targets();
  const bool restores_focus = mode != PopoverMode::manual && stack_of(element.document()).empty();
  PopoverState& state = PopoverState::of(element);
  state.shown_as = mode;
  state.invoker = invoker;
  state.previously_focused = restores_focus ? targets.focused() : nullptr;
  targets.set_popover_open(element, true);
  queue_toggle_event(element, invoker);
  focus_contents(element);
}

void hide_popover(Element& element) {
  check_is_popover(element);
  hide(element, nullptr);
}

void hide_popover_silently(Element& element) {
  if (!is_open(element)) return;
  UserTargets& targets = element.document().user_targets();
  if (closes_by_itself(element)) {
    for (const js::Root<Element>& above : popovers_above(element.document(), &element)) {
      targets.set_popover_open(*above, false);
    }
  }
  targets.set_popover_open(element, false);
}

Element* popover_invoker_of(Element& element) {
  Element* invoker = is_open(element) ? PopoverState::of(element).invoker : nullptr;
  return invoker != nullptr && flat_contains(element.document(), invoker) ? invoker : nullptr;
}

void hide_popovers_unrelated_to(Element& element) {
  hide_above(element.document(), enclosing_popover(composed_parent(element)), false);
}

void popover_attribute_changed(Element& element) {
  if (is_open(element) && popover_mode_of(element) != PopoverState::of(element).shown_as)
    hide(element, nullptr);
}

// https://html.spec.whatwg.org/multipage/popover.html#popover-target-attribute-activation-behavior
void activate_popover_target(Element& button, const Node* clicked) {
  const js::Root<Element> popover = popover_target_of(button);
  if (!popover || (flat_contains(*popover, clicked) && flat_contains(button, composed_parent(*popover))))
    return;
  const std::string_view action = button.attribute_or_empty("popovertargetaction"_name);
  if (equals_ignoring_case(action, is_open(*popover) ? "show" : "hide")) return;
  if (is_open(*popover)) return hide(*popover, &button);
  try {
    show_popover(*popover, &button);
  } catch (const js::Exception& refusal) {
    // No script made the request, so none is told that it failed.
    if (refusal.is_termination) throw;
  }
}

void light_dismiss_popovers(Element& pressed, Element& released) {
  Document& document = released.document();
  if (document.user_targets().top_layer().empty()) return;
  const Element* clicked = clicked_popover(released);
  if (clicked == clicked_popover(pressed)) hide_above(document, clicked, false);
}

bool dismiss_topmost_popover(Document& document) {
  const std::vector<Element*>& layer = document.user_targets().top_layer();
  const auto topmost = std::find_if(layer.rbegin(), layer.rend(), [](Element* element) {
    return closes_by_itself(*element) || element->has_state(ElementState::modal);
  });
  if (topmost == layer.rend() || !is_open(**topmost)) return false;
  hide(**topmost, nullptr);
  return true;
}

}  // namespace bulkhead::dom
