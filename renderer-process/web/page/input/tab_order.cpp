#include "renderer-process/web/page/input/tab_order.h"

#include <algorithm>
#include <limits>

#include "renderer-process/dom/forms/input_element.h"
#include "renderer-process/web/page/frames/frame_links.h"
#include "renderer-process/web/page/input/focus.h"

namespace bulkhead::web {
namespace {

using dom::Element;

// A group of radio buttons is one stop: its checked button, if it has one.
bool is_skipped_radio(Element& element, const Element* start) {
  if (dom::input_type_of(element) != dom::InputType::radio) return false;
  const auto& radio = static_cast<dom::InputElement&>(element);
  const std::vector<dom::InputElement*> group = radio.radio_group();
  return std::ranges::find(group, start) != group.end() ||
         (!radio.checked() && radio.checked_radio() != nullptr);
}

// The elements that may be stops after `start`, or all of them if it is null, nearest first.
std::vector<dom::Node*> candidates_after(const Window& window, const Element* start, bool backwards) {
  std::vector<dom::Node*> order = window.document().filter_descendants(
      [&](const Element& element) { return &element == start || tab_index_of(element) >= 0; });
  std::ranges::stable_sort(order, {}, [](const dom::Node* node) {
    const int index = tab_index_of(*node->as_element());
    return index > 0 ? index : std::numeric_limits<int>::max();
  });
  if (backwards) std::ranges::reverse(order);
  if (const auto at = std::ranges::find(order, start); at != order.end()) order.erase(order.begin(), at + 1);
  return order;
}

Element* next_stop(const Window& window, const Element* start, bool backwards) {
  for (dom::Node* node : candidates_after(window, start, backwards)) {
    Element& element = *node->as_element();
    if (!is_focusable(element) || is_skipped_radio(element, start)) continue;
    if (!is_iframe(element)) return &element;
    const Window* inner = window_inside(&element);
    if (Element* stop = inner == nullptr ? nullptr : next_stop(*inner, nullptr, backwards)) return stop;
  }
  return nullptr;
}

}  // namespace

void move_focus_in_tab_order(Window& focused, bool backwards) {
  js::Root<Element> stop;
  for (Window* window = &focused; window != nullptr && !stop; window = window_around(*window)) {
    stop = next_stop(*window, window->document().user_targets().focused(), backwards);
  }
  if (!stop) return clear_focus(local_root_of(focused));
  if (auto* input = js::as<dom::InputElement>(stop.get()); input != nullptr && input->is_text_field())
    input->set_selection({0, input->text().size()});
  focus_element(*stop, FocusCause::keyboard);
}

}  // namespace bulkhead::web
