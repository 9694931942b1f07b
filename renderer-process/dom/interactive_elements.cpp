#include "renderer-process/dom/interactive_elements.h"

#include <utility>

#include "renderer-process/dom/document.h"
#include "renderer-process/dom/flat_tree.h"
#include "renderer-process/dom/popover.h"
#include "renderer-process/js/exception.h"

namespace bulkhead::dom {

bool OpenableElement::fire_toggle_event(const char* type, bool from_open, bool to_open, EventFlags flags) {
  const js::Root<Event> event = js::make<Event>(type, flags, toggle_event_interface);
  event->set_field("oldState", js::Value::string(from_open ? "open" : "closed"));
  event->set_field("newState", js::Value::string(to_open ? "open" : "closed"));
  return fire(*event);
}

// Several changes in a row make one event.
void OpenableElement::queue_toggle_event() {
  DocumentObserver* observer = document().observer();
  if (observer == nullptr || std::exchange(has_queued_toggle_, true)) return;
  observer->queue_task("fire toggle", [this, keep = js::Root<Element>(this), was_open = !is_open()] {
    has_queued_toggle_ = false;
    fire_toggle_event("toggle", was_open, is_open());
  });
}

void DetailsElement::attribute_changed(const Name& name, const Name* value) {
  Element::attribute_changed(name, value);
  if (name != "open"_name || std::exchange(was_open_, is_open()) == is_open()) return;
  queue_toggle_event();
}

// Opening one closes the others that have its name.
void DetailsElement::after_attribute_change(const Name& name) {
  const std::string_view group = attribute_or_empty("name"_name);
  if (name != "open"_name || !is_open() || group.empty()) return;
  const js::Root<Element> other = root().find_descendant([&](const Element& element) {
    return &element != this && element.is_html("details"_name) && element.has_attribute("open"_name) &&
           element.attribute_or_empty("name"_name) == group;
  });
  if (other) other->remove_attribute("open"_name);
}

DetailsElement* SummaryElement::details_for(const Element& element) {
  if (!element.is_html("summary"_name)) return nullptr;
  const Element* earlier = element.previous_element_sibling();
  while (earlier != nullptr && !earlier->is_html("summary"_name)) {
    earlier = earlier->previous_element_sibling();
  }
  return earlier == nullptr ? js::as<DetailsElement>(element.parent()) : nullptr;
}

void SummaryElement::activate(Event& /*click*/) {
  if (DetailsElement* details = details_for(*this))
    details->toggle_attribute("open"_name, !details->is_open());
}

void DialogElement::trace(js::Tracer& tracer) const {
  Element::trace(tracer);
  tracer(previously_focused_);
}

void DialogElement::attribute_changed(const Name& name, const Name* value) {
  Element::attribute_changed(name, value);
  if (name == "open"_name && value == nullptr) document().user_targets().set_modal(*this, false);
}

void DialogElement::show(bool is_modal) {
  if (is_open()) {
    if (has_state(ElementState::modal) == is_modal) return;
    throw js::dom_exception("InvalidStateError", "the dialog is already open");
  }
  if (is_modal && !is_connected())
    throw js::dom_exception("InvalidStateError", "the dialog is not in a document");
  if (is_modal && has_state(ElementState::popover_open))
    throw js::dom_exception("InvalidStateError", "the dialog is open as a popover");
  if (!fire_toggle_event("beforetoggle", false, true, {.cancelable = true}) || is_open()) return;
  set_attribute("open"_name, "");
  queue_toggle_event();
  if (is_modal && is_connected()) document().user_targets().set_modal(*this, true);
  previously_focused_ = document().user_targets().focused();
  hide_popovers_unrelated_to(*this);
  focus_contents();
}

// https://html.spec.whatwg.org/multipage/interactive-elements.html#dialog-focusing-steps
void DialogElement::focus_contents() {
  std::vector<Node*> in_order;
  for (std::vector<Element*> next{flat_first_element_child(*this)}; !next.empty();) {
    Element* element = next.back();
    next.pop_back();
    if (element == nullptr) continue;
    in_order.push_back(element);
    next.insert(next.end(), {flat_next_element_sibling(*element), flat_first_element_child(*element)});
  }
  in_order.push_back(this);
  std::ranges::stable_partition(
      in_order, [](Node* node) { return node->as_element()->has_attribute("autofocus"_name); });
  const Element* before = previously_focused_;
  for (const js::Root<Node>& candidate : std::vector<js::Root<Node>>(in_order.begin(), in_order.end())) {
    if (document().observer() == nullptr || document().user_targets().focused() != before) return;
    document().observer()->focus_requested(*candidate->as_element());
  }
}

void DialogElement::close(const std::optional<std::string>& result) {
  if (!is_open()) return;
  const js::Root<Element> keep_dialog(this);
  fire_toggle_event("beforetoggle", true, false);
  if (!is_open()) return;
  remove_attribute("open"_name);
  queue_toggle_event();
  if (result) return_value = *result;

  const js::Root<Element> previous = std::exchange(previously_focused_, nullptr);
  if (previous && document().observer() != nullptr) document().observer()->focus_requested(*previous);
  if (DocumentObserver* observer = document().observer())
    observer->queue_task("fire close", [keep_dialog] { keep_dialog->fire("close"); });
}

void DialogElement::request_close(const std::optional<std::string>& result) {
  const js::Root<Element> keep_dialog(this);
  if (is_open() && fire("cancel", {.cancelable = true})) close(result);
}

}  // namespace bulkhead::dom
