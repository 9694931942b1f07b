#include "renderer-process/dom/element.h"

#include <algorithm>
#include <utility>

#include "common/text.h"
#include "renderer-process/dom/attr.h"
#include "renderer-process/dom/document.h"
#include "renderer-process/dom/element_factory.h"
#include "renderer-process/dom/event_names.h"
#include "renderer-process/dom/mutation_observer.h"

namespace bulkhead::dom {
namespace {

bool is_listed(const auto& names, std::string_view name) {
  return std::ranges::find(names, name) != names.end();
}

// What is in a disabled fieldset's first legend stays enabled.
bool is_in_disabled_fieldset(const Element& element) {
  for (const Element* child = &element; const Element* parent = child->parent_element(); child = parent) {
    if (!parent->is_html("fieldset") || !parent->has_attribute("disabled")) continue;
    const Element* legend = parent->first_element_child();
    while (legend != nullptr && !legend->is_html("legend")) {
      legend = legend->next_element_sibling();
    }
    if (legend != child) return true;
  }
  return false;
}

}  // namespace

std::string Element::node_name() const {
  return is_html() && document().is_html ? to_ascii_upper(qualified_name()) : qualified_name();
}

js::Root<Node> Element::shallow_clone(Document& owner) const {
  const js::Root<Element> copy = create_element(owner, kind_.name, space());
  copy->source_position = source_position;
  for (const Attribute& attribute : attributes_) {
    copy->set_attribute(attribute);
  }
  return copy;
}

const std::string* Element::attribute(std::string_view name) const {
  const auto found = std::ranges::find(attributes_, name, &Attribute::name);
  return found == attributes_.end() ? nullptr : &found->value;
}

std::string_view Element::attribute_or_empty(std::string_view name) const {
  const std::string* value = attribute(name);
  return value == nullptr ? std::string_view() : *value;
}

const Attribute* Element::find_attribute(std::string_view namespace_uri, std::string_view local_name) const {
  const auto found = std::ranges::find_if(attributes_, [&](const Attribute& each) {
    return each.local_name() == local_name && each.space->uri == namespace_uri;
  });
  return found == attributes_.end() ? nullptr : &*found;
}

void Element::set_attribute(const std::string& name, std::string value) {
  const auto found = std::ranges::find(attributes_, name, &Attribute::name);
  store_attribute(found == attributes_.end() ? nullptr : &*found, {name, std::move(value)});
}

void Element::set_attribute(Attribute attribute) {
  const Attribute* existing = find_attribute(attribute.space->uri, attribute.local_name());
  store_attribute(existing, std::move(attribute));
}

void Element::store_attribute(const Attribute* existing, Attribute attribute) {
  if (existing == nullptr) {
    report_allocation(sizeof(Attribute) + attribute.value.size());
    attributes_.push_back(std::move(attribute));
    return finish_attribute_change(attributes_.back(), std::nullopt);
  }
  Attribute& stored = attributes_[existing - attributes_.data()];
  if (attribute.value.size() > stored.value.size())
    report_allocation(attribute.value.size() - stored.value.size());
  finish_attribute_change(stored, std::exchange(stored.value, std::move(attribute.value)));
}

void Element::remove_attribute(const std::string& name) {
  const auto found = std::ranges::find(attributes_, name, &Attribute::name);
  if (found != attributes_.end()) remove_attribute(*found);
}

void Element::remove_attribute(const Attribute& existing) {
  // NOLINTNEXTLINE(performance-unnecessary-copy-initialization): `existing` is about to be erased.
  const Attribute removed = existing;
  Attr::detach(*this, removed);
  attributes_.erase(attributes_.begin() + (&existing - attributes_.data()));
  finish_attribute_change(removed, removed.value);
}

void Element::toggle_attribute(const std::string& name, bool present) {
  if (present) return set_attribute(name, "");
  remove_attribute(name);
}

void Element::finish_attribute_change(const Attribute& changed, const std::optional<std::string>& old_value) {
  // A copy, since what follows may change the list that `changed` is in.
  const std::string name = changed.name;
  ++tree_version;
  if (is_connected()) document().reindex(*this, name, old_value.value_or(""));
  record_attribute_mutation(*this, name, old_value);
  attribute_changed(name, attribute(name));
  if (DocumentObserver* observer = document().observer()) observer->attribute_changed(*this, name);
}

void Element::attribute_changed(const std::string& name, const std::string* value) {
  if (!name.starts_with("on") || document().window() == nullptr) return;
  const std::string type = name.substr(2);
  EventTarget& owner = owner_of_handler(type);
  const bool is_attribute_only = type == "focusin" || type == "focusout";
  if (&owner == this && !is_listed(kElementEvents, type) && !is_attribute_only) return;
  if (value == nullptr) {
    owner.set_event_handler(type, js::Value::null());
  } else {
    owner.set_event_handler_source(
        type, {.text = *value, .file = document().url().href(), .line = source_position.line});
  }
}

EventTarget& Element::owner_of_handler(std::string_view type) {
  const bool is_forwarded =
      is_html("body") && (is_listed(kWindowEvents, type) || is_listed(kBodyForwardedEvents, type));
  return is_forwarded && document().window() != nullptr ? *document().window() : *this;
}

std::vector<js::Value> Element::handler_scopes() const {
  return {js::Value::of(&document()), js::Value::of(this)};
}

bool Element::has_class(std::string_view name) const {
  const std::string_view classes = attribute_or_empty("class");
  for (std::size_t at = classes.find(name); at != std::string_view::npos; at = classes.find(name, at + 1)) {
    const std::size_t end = at + name.size();
    if ((at == 0 || is_ascii_whitespace(classes[at - 1])) &&
        (end == classes.size() || is_ascii_whitespace(classes[end]))) {
      return true;
    }
  }
  return false;
}

bool Element::is_form_control() const {
  return is_html("input") || is_html("button") || is_html("select") || is_html("textarea");
}

bool Element::is_disabled() const {
  if (is_form_control() || is_html("fieldset"))
    return has_attribute("disabled") || is_in_disabled_fieldset(*this);
  if (!is_html("option") && !is_html("optgroup")) return false;
  const Element* group = parent_element();
  return has_attribute("disabled") ||
         (is_html("option") && group != nullptr && group->is_html("optgroup") && group->is_disabled());
}

Element* Element::closest_html(std::string_view name) const {
  auto* element = const_cast<Element*>(this);
  while (element != nullptr && !element->is_html(name)) {
    element = element->parent_element();
  }
  return element;
}

void Element::set_state(ElementState state, bool is_on) {
  if (has_state(state) == is_on) return;
  states_ ^= bit_of(state);
  report_state_change();
}

void Element::report_state_change() {
  DocumentObserver* observer = document().observer();
  if (observer != nullptr && is_connected()) observer->state_changed(*this);
}

// https://html.spec.whatwg.org/multipage/interaction.html#dom-click
void Element::click(bool is_trusted) {
  if ((is_form_control() && is_disabled()) || is_being_clicked_) return;
  const js::Root<Element> keep_element(this);
  const js::Root<Event> event =
      js::make<Event>("click", EventFlags{true, true, true}, pointer_event_interface);
  event->set_field("view", js::Value::of(document().window()));
  event->set_field("pointerId", js::Value::number(-1));
  event->is_trusted = is_trusted;
  is_being_clicked_ = true;
  dispatch(*event);
  is_being_clicked_ = false;
}

}  // namespace bulkhead::dom
