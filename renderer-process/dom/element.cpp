#include "renderer-process/dom/element.h"

#include <algorithm>
#include <utility>

#include "common/text.h"
#include "renderer-process/dom/document.h"
#include "renderer-process/dom/element_factory.h"
#include "renderer-process/dom/event_names.h"
#include "renderer-process/dom/mutation_observer.h"

namespace bulkhead::dom {
namespace {

bool is_listed(const auto& names, std::string_view name) {
  return std::ranges::find(names, name) != names.end();
}

}  // namespace

std::string Element::node_name() const {
  return is_html() ? to_ascii_upper(kind_.name) : kind_.name;
}

js::Root<Node> Element::shallow_clone(Document& owner) const {
  const js::Root<Element> copy = create_element(owner, kind_.name, kind_.namespace_uri);
  copy->source_position = source_position;
  for (const Attribute& attribute : attributes_) {
    copy->set_attribute(attribute.name, attribute.value);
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

void Element::set_attribute(const std::string& name, std::string value) {
  std::optional<std::string> old_value;
  const auto found = std::ranges::find(attributes_, name, &Attribute::name);
  if (found == attributes_.end()) {
    report_allocation(sizeof(Attribute) + value.size());
    attributes_.push_back({name, std::move(value)});
  } else {
    if (value.size() > found->value.size()) report_allocation(value.size() - found->value.size());
    old_value = std::exchange(found->value, std::move(value));
  }
  finish_attribute_change(name, old_value);
}

void Element::remove_attribute(const std::string& name) {
  const auto found = std::ranges::find(attributes_, name, &Attribute::name);
  if (found == attributes_.end()) return;
  const Attribute removed = std::move(*found);
  attributes_.erase(found);
  finish_attribute_change(removed.name, removed.value);
}

void Element::finish_attribute_change(const std::string& name, const std::optional<std::string>& old_value) {
  ++tree_version;
  if (name == "id" && is_connected()) {
    document().ids().remove(old_value.value_or(""), *this);
    document().ids().add(id(), *this);
  }
  record_attribute_mutation(*this, name, old_value);
  attribute_changed(name, attribute(name));
  if (DocumentObserver* observer = document().observer()) observer->attribute_changed(*this, name);
}

void Element::attribute_changed(const std::string& name, const std::string* value) {
  if (!name.starts_with("on") || document().window() == nullptr) return;
  const std::string type = name.substr(2);
  EventTarget& owner = owner_of_handler(type);
  if (&owner == this && !is_listed(kElementEvents, type)) return;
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
  if (!is_form_control()) return false;
  for (const Element* element = this; element != nullptr; element = element->parent_element()) {
    if ((element == this || element->is_html("fieldset")) && element->has_attribute("disabled")) return true;
  }
  return false;
}

// https://html.spec.whatwg.org/multipage/interaction.html#dom-click
void Element::click(bool is_trusted) {
  if (is_disabled() || is_being_clicked_) return;
  const js::Root<Element> keep_element(this);
  const js::Root<Event> event = js::make<Event>("click", EventFlags{true, true, true}, mouse_event_interface);
  event->is_trusted = is_trusted;
  is_being_clicked_ = true;
  dispatch(*event);
  is_being_clicked_ = false;
}

}  // namespace bulkhead::dom
