#include "renderer-process/dom/element.h"

#include <algorithm>
#include <array>
#include <utility>

#include "common/text.h"
#include "renderer-process/dom/attr.h"
#include "renderer-process/dom/custom_elements.h"
#include "renderer-process/dom/document.h"
#include "renderer-process/dom/element_factory.h"
#include "renderer-process/dom/event_names.h"
#include "renderer-process/dom/live_nodes.h"
#include "renderer-process/dom/memory.h"
#include "renderer-process/dom/mutation_observer.h"
#include "renderer-process/dom/popover.h"
#include "renderer-process/dom/rare_data.h"
#include "renderer-process/dom/shadow_root.h"

namespace bulkhead::dom {
namespace {

// In the order of Element::KnownNamespace.
constexpr std::array kKnownNamespaces{Name(), kHtmlNamespace, kSvgNamespace, kMathMlNamespace};

}  // namespace

Element::Element(Document& document, const ElementKind& kind)
    : ContainerNode(Type::element, &document), local_name_(kind.local_name), interface_(&kind.interface) {
  const auto known = std::ranges::find(kKnownNamespaces, kind.namespace_uri);
  element_bits_.space = known - kKnownNamespaces.begin();
  if (element_bits_.space == kOther) rare_data().namespace_uri = kind.namespace_uri;
  if (!kind.prefix.empty()) rare_data().prefix = kind.prefix;
}

Element::~Element() {
  replace_attribute_array({}, {});
}

const Name& Element::namespace_uri() const {
  return element_bits_.space == kOther ? rare_data_if_any()->namespace_uri
                                       : kKnownNamespaces[element_bits_.space];
}

const Name& Element::prefix() const {
  return rare_data_if_any() != nullptr ? rare_data_if_any()->prefix : ""_name;
}

std::string Element::qualified_name() const {
  if (prefix().empty()) return std::string(local_name_);
  return std::string(prefix()).append(":").append(local_name_.view());
}

std::string Element::node_name() const {
  return is_html() && document().is_html ? to_ascii_upper(qualified_name()) : qualified_name();
}

js::Root<Node> Element::shallow_clone(Document& owner) const {
  const js::Root<Element> copy = create_element(owner, local_name_, namespace_uri(), prefix());
  std::vector<Attribute> copies(attributes().begin(), attributes().end());
  copy->take_attributes(copies, source_position());
  if (!nonce().empty()) copy->set_nonce(nonce());
  // As in Chromium, a copy's style is not judged: the original's may have been written through the CSSOM.
  if (style_attribute() == nullptr) copy->check_style_attribute();
  return copy;
}

void Element::set_custom_state(CustomState state) {
  custom_state_ = static_cast<std::uint8_t>(state);
  report_state_change();
}

ShadowRoot* Element::shadow_root() const {
  return is_shadow_host_ ? rare_data_if_any()->shadow_root : nullptr;
}

Element* Element::closest_html(const Name& name) const {
  auto* element = const_cast<Element*>(this);
  while (element != nullptr && !element->is_html(name)) {
    element = element->parent_element();
  }
  return element;
}

const Attribute* Element::find_attribute(std::string_view namespace_uri, std::string_view local_name) const {
  for (const Attribute& each : attributes()) {
    if (each.local_name() == local_name && each.namespace_uri == namespace_uri) return &each;
  }
  return nullptr;
}

const Attribute* Element::find_attribute_by_qualified_name(std::string_view name) const {
  for (const Attribute& each : attributes()) {
    if (each.name == name) return &each;
  }
  return nullptr;
}

bool Element::has_class(const Name& name) const {
  const std::span<const Name> own = classes();
  return std::ranges::find(own, name) != own.end();
}

void Element::set_attribute(Attribute attribute) {
  const Attribute* existing = attribute.namespace_uri.empty()
                                  ? find_plain_attribute(attribute.name)
                                  : find_attribute(attribute.namespace_uri, attribute.local_name());
  if (existing != nullptr) attribute.name = existing->name;
  LiveNodes::attribute_will_change(*this, attribute.name);
  if (existing == nullptr) {
    Attribute added = attribute;
    replace_attribute_array({attributes_, element_bits_.attribute_count}, {&added, 1});
    return finish_attribute_change(attribute, nullptr, false);
  }
  const Name old_value = std::exchange(attributes_[existing - attributes_].value, attribute.value);
  finish_attribute_change(attribute, &old_value, false);
}

void Element::remove_attribute(const Name& name) {
  if (const Attribute* existing = find_plain_attribute(name)) remove_attribute(*existing);
}

void Element::remove_attribute(const Attribute& existing) {
  // NOLINTNEXTLINE(performance-unnecessary-copy-initialization): `existing` is about to be erased.
  const Attribute removed = existing;
  Attr::detach(*this, removed);
  LiveNodes::attribute_will_change(*this, removed.name);
  const std::span<Attribute> all(attributes_, element_bits_.attribute_count);
  const std::size_t index = &existing - attributes_;
  replace_attribute_array(all.first(index), all.subspan(index + 1));
  finish_attribute_change(removed, &removed.value, true);
}

void Element::toggle_attribute(const Name& name, bool present) {
  if (present) return set_attribute(name, "");
  remove_attribute(name);
}

const Name* Element::style_attribute() const {
  const bool is_blocked = rare_data_if_any() != nullptr && rare_data_if_any()->is_style_attribute_blocked;
  return is_blocked ? nullptr : attribute("style"_name);
}

void Element::check_style_attribute() {
  DocumentObserver* observer = document().observer();
  const Name* text = observer != nullptr ? attribute("style"_name) : nullptr;
  if (text == nullptr) return;
  const bool is_blocked = !observer->allows_style_attribute(*this, *text);
  if (is_blocked || rare_data_if_any() != nullptr) rare_data().is_style_attribute_blocked = is_blocked;
}

const Name& Element::nonce() const {
  return rare_data_if_any() != nullptr ? rare_data_if_any()->nonce : ""_name;
}

void Element::set_nonce(const Name& nonce) {
  rare_data().nonce = nonce;
}

void Element::parser_set_attributes(std::span<Attribute> attributes, SourcePosition position) {
  take_attributes(attributes, position);
  check_style_attribute();
}

void Element::take_attributes(std::span<Attribute> attributes, SourcePosition position) {
  const auto is_handler = [](const Attribute& attribute) { return attribute.name.view().starts_with("on"); };
  const bool has_code = local_name_ == "script"_name || local_name_ == "style"_name ||
                        local_name_ == "link"_name || std::ranges::any_of(attributes, is_handler);
  if (has_code) rare_data().source_position = position;
  replace_attribute_array(attributes, {});
  report_outside_bytes();
  // By index and on a copy, since an element may answer one attribute by changing another.
  for (std::size_t i = 0; i < element_bits_.attribute_count; ++i) {
    const Attribute added = attributes_[i];
    if (added.namespace_uri.empty()) attribute_changed(added.name, &added.value);
  }
}

SourcePosition Element::source_position() const {
  return rare_data_if_any() != nullptr ? rare_data_if_any()->source_position : SourcePosition();
}

// Moves both runs, which may lie in the old array, into a new one.
void Element::replace_attribute_array(std::span<Attribute> first, std::span<Attribute> second) {
  const std::size_t count = first.size() + second.size();
  auto* array = static_cast<Attribute*>(count == 0 ? nullptr : allocate_counted(count * sizeof(Attribute)));
  std::uninitialized_move(first.begin(), first.end(), array);
  std::uninitialized_move(second.begin(), second.end(), array + first.size());
  const std::size_t old_count = element_bits_.attribute_count;
  std::destroy_n(attributes_, old_count);
  if (attributes_ != nullptr) free_counted(attributes_, old_count * sizeof(Attribute));
  attributes_ = array;
  element_bits_.attribute_count = count;
}

// A value that other elements share is counted for each, which errs towards collecting early.
void Element::report_outside_bytes() {
  std::size_t bytes = 0;
  for (const Attribute& attribute : attributes()) {
    bytes += sizeof(Attribute) + attribute.value.view().size();
  }
  set_outside_bytes(bytes + extra_outside_bytes());
}

// `changed` is a copy, since what follows may change the array.
void Element::finish_attribute_change(const Attribute& changed, const Name* old_value, bool is_removed) {
  const js::Root<Element> keep_element(this);
  ++tree_version;
  ++document().change_count;
  LiveNodes::attribute_did_change(*this, changed.name);
  const Name& old_text = old_value != nullptr ? *old_value : ""_name;
  if (is_removed || old_value == nullptr || *old_value != changed.value) report_outside_bytes();
  record_attribute_mutation(*this, changed, old_value);
  if (is_custom()) custom_element_of(*this)->attribute_changed(changed, old_value, is_removed);
  if (changed.namespace_uri.empty()) {
    if (is_connected() && !is_in_shadow_tree()) document().reindex(*this, changed.name, old_text);
    if (changed.name == "id"_name || changed.name == "slot"_name)
      ShadowRoot::key_attribute_changed(*this, changed.name, old_text);
    if (changed.name == "style"_name) check_style_attribute();
    attribute_changed(changed.name, is_removed ? nullptr : &changed.value);
    if (CustomElementRegistry* registry = document().custom_elements)
      registry->attribute_changed(*this, changed.name);
  }
  if (DocumentObserver* observer = document().observer())
    observer->attribute_changed(*this, changed.name, old_text);
  if (!changed.namespace_uri.empty() && !(is_svg() && changed.namespace_uri == kXlinkNamespace)) return;
  if (changed.name == "popover"_name) popover_attribute_changed(*this);
  after_attribute_change(changed.name);
}

void Element::attribute_changed(const Name& name, const Name* value) {
  if (name == "nonce"_name) set_nonce(value != nullptr ? *value : Name());
  if (!name.view().starts_with("on") || document().window() == nullptr) return;
  std::string type(name.view().substr(2));
  const auto known =
      std::ranges::find_if(kElementEvents, [&](auto each) { return equals_ignoring_case(each, type); });
  if (known != kElementEvents.end()) type = *known;
  EventTarget& owner = owner_of_handler(type);
  const bool is_attribute_only = type == "focusin" || type == "focusout";
  if (&owner == this && known == kElementEvents.end() && !is_attribute_only) return;
  DocumentObserver* observer = document().observer();
  if (value == nullptr || (observer != nullptr && !observer->allows_handler_attribute(*this, *value))) {
    owner.set_event_handler(type, js::Value::null());
  } else {
    owner.set_event_handler_source(
        type, {.text = std::string(*value), .file = document().url().href(), .line = source_position().line});
  }
}

// Handler attributes do nothing in a document without a window, such as a template's, and start to work here.
void Element::was_adopted() {
  check_style_attribute();
  for (const Attribute& each : attributes()) {
    if (!each.name.view().starts_with("on") || !each.namespace_uri.empty()) continue;
    const std::string_view type = each.name.view().substr(2);
    if (&owner_of_handler(type) == this && !has_event_handler(type))
      Element::attribute_changed(each.name, &each.value);
  }
}

std::vector<js::Value> Element::handler_scopes() const {
  return {js::Value::of(&document()), js::Value::of(this)};
}

void Element::set_state(ElementState state, bool is_on) {
  if (has_state(state) == is_on) return;
  element_bits_.states ^= bit_of(state);
  report_state_change();
}

void Element::report_state_change() {
  if (is_form_control() || is_html("option"_name)) ++document().control_change_count;
  DocumentObserver* observer = document().observer();
  if (observer != nullptr && is_connected()) observer->state_changed(*this);
}

// https://html.spec.whatwg.org/multipage/interaction.html#dom-click
void Element::click(bool is_trusted) {
  if (((is_form_control() || is_custom()) && is_disabled()) || element_bits_.is_being_clicked) return;
  const js::Root<Element> keep_element(this);
  const js::Root<Event> event =
      js::make<Event>("click", EventFlags{true, true, true}, pointer_event_interface);
  event->set_field("view", js::Value::of(document().window()));
  event->set_field("pointerId", js::Value::number(-1));
  event->is_trusted = is_trusted;
  element_bits_.is_being_clicked = true;
  dispatch(*event);
  element_bits_.is_being_clicked = false;
}

}  // namespace bulkhead::dom
