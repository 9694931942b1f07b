#include "renderer-process/web/page/input/tab_order.h"

#include <algorithm>
#include <limits>

#include "renderer-process/dom/flat_tree.h"
#include "renderer-process/dom/forms/input_element.h"
#include "renderer-process/dom/forms/input_type.h"
#include "renderer-process/dom/html_elements.h"
#include "renderer-process/dom/popover.h"
#include "renderer-process/style/element_data.h"
#include "renderer-process/web/page/frames/frame_links.h"
#include "renderer-process/web/page/input/focus.h"
#include "renderer-process/web/page/rendering/view.h"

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

// A shadow host and a slot each order what they show by themselves.
// https://html.spec.whatwg.org/multipage/interaction.html#focus-navigation-scope-owner
bool owns_scope(const Element& element) {
  return element.is_shadow_host() || element.is_slot();
}

// Without a `tabindex`, the scope of an element that is no stop itself still has its place in the order.
int place_of(const Element& element) {
  if (!owns_scope(element)) return tab_index_of(element);
  return dom::parse_integer(element.attribute_or_empty("tabindex"_name)).value_or(0);
}

// A popover comes straight after the button that opened it, wherever it is in the tree.
const Element* shown_invoker_of(Element& popover) {
  const Element* invoker = dom::popover_invoker_of(popover);
  const bool is_reached =
      invoker != nullptr && style::style_of(*invoker) != nullptr && !dom::flat_contains(popover, invoker);
  return is_reached ? invoker : nullptr;
}

void collect_members(const dom::Node& parent, const Element* start, std::vector<Element*>& members);

// These recurse only into what is displayed, which limits their depth.
void collect_member(Element& element, const Element* start, std::vector<Element*>& members) {
  if (place_of(element) >= 0 || &element == start ||
      (owns_scope(element) && dom::flat_contains(element, start)))
    members.push_back(&element);
  if (!owns_scope(element) && style::style_of(element) != nullptr) collect_members(element, start, members);
  for (Element* popover : element.document().user_targets().top_layer()) {
    if (dom::popover_invoker_of(*popover) == &element && shown_invoker_of(*popover) != nullptr)
      collect_member(*popover, start, members);
  }
}

void collect_members(const dom::Node& parent, const Element* start, std::vector<Element*>& members) {
  for (Element* child = dom::flat_first_element_child(parent); child != nullptr;
       child = dom::flat_next_element_sibling(*child)) {
    if (shown_invoker_of(*child) == nullptr) collect_member(*child, start, members);
  }
}

void append_scope(const dom::Node& owner, const Element* start, std::vector<dom::Node*>& order) {
  std::vector<Element*> members;
  collect_members(owner, start, members);
  std::ranges::stable_sort(members, {}, [](const Element* member) {
    const int index = place_of(*member);
    return index > 0 ? index : std::numeric_limits<int>::max();
  });
  for (Element* member : members) {
    if (member == start || tab_index_of(*member) >= 0) order.push_back(member);
    if (owns_scope(*member) && style::style_of(*member) != nullptr) append_scope(*member, start, order);
  }
}

// The elements that may be stops after `start`, or all of them if it is null, nearest first.
std::vector<dom::Node*> candidates_after(const Window& window, const Element* start, bool backwards) {
  if (View* view = View::of(window.document())) view->styles();
  std::vector<dom::Node*> order;
  append_scope(window.document(), start, order);
  if (backwards) std::ranges::reverse(order);
  if (const auto at = std::ranges::find(order, start); at != order.end()) order.erase(order.begin(), at + 1);
  return order;
}

Element* next_stop(const Window& window, const Element* start, bool backwards) {
  for (dom::Node* node : candidates_after(window, start, backwards)) {
    Element& element = *node->as_element();
    if (!is_focusable(element) || is_skipped_radio(element, start)) continue;
    if (!dom::is_frame_owner(element)) return &element;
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
