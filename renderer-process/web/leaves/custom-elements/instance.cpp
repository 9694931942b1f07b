#include "renderer-process/web/leaves/custom-elements/instance.h"

#include <algorithm>
#include <utility>

#include "renderer-process/dom/document.h"
#include "renderer-process/dom/forms/form_element.h"
#include "renderer-process/dom/rare_data.h"
#include "renderer-process/js/ce_reactions.h"
#include "renderer-process/js/convert.h"
#include "renderer-process/js/realm.h"
#include "renderer-process/js/runtime.h"
#include "renderer-process/web/leaves/custom-elements/autonomous_element.h"

namespace bulkhead::web {

CustomInstance& CustomInstance::attach(dom::Element& element, CustomDefinition& definition) {
  // An element that has moved to another window before its upgrade keeps the definition that was first
  // queued.
  if (of(element) == nullptr)
    element.rare_data().custom_element = js::make<CustomInstance>(element, definition).get();
  return *of(element);
}

void CustomInstance::trace(js::Tracer& tracer) const {
  tracer(&element_);
  tracer(&definition_);
  tracer(form_);
  for (const Reaction& reaction : reactions_) {
    for (const js::Cell* cell : reaction.cells) {
      tracer(cell);
    }
  }
}

void CustomInstance::queue(Reaction reaction) {
  if (reaction.callback && definition_.callback(*reaction.callback).is_undefined()) return;
  reactions_.push_back(std::move(reaction));
  js::enqueue_for_reactions(*this, run_reactions);
}

void CustomInstance::queue_upgrade() {
  queue({});
}

void CustomInstance::adopted(dom::Document& from, dom::Document& to) {
  queue({Lifecycle::adopted, {&from, &to}});
}

void CustomInstance::attribute_changed(const dom::Attribute& attribute, const dom::Name* old_value,
                                       bool is_removed) {
  const bool is_plain = attribute.namespace_uri.empty();
  dom::Name name = is_plain ? attribute.name : dom::Name(attribute.local_name());
  if (!definition_.observed_attributes.contains(name)) return;
  Reaction reaction{Lifecycle::attribute_changed};
  reaction.strings[0] = std::move(name);
  if (old_value != nullptr) reaction.strings[1] = *old_value;
  if (!is_removed) reaction.strings[2] = attribute.value;
  if (!is_plain) reaction.strings[3] = attribute.namespace_uri;
  queue(std::move(reaction));
}

void CustomInstance::check_form_state() {
  const dom::FormControl& control = *dom::FormControl::from(&element_);
  if (dom::Element* form = control.form(); std::exchange(form_, form) != form)
    queue({Lifecycle::form_associated, {form}});
  if (const bool is_disabled = control.is_disabled(); std::exchange(is_disabled_, is_disabled) != is_disabled)
    queue({.callback = Lifecycle::form_disabled, .flag = is_disabled});
}

bool CustomInstance::has_custom_state(const dom::Name& state) const {
  return std::ranges::find(states, state) != states.end();
}

std::vector<js::Value> CustomInstance::arguments_of(const Reaction& reaction) {
  std::vector<js::Value> arguments;
  switch (*reaction.callback) {
    case Lifecycle::attribute_changed:
      for (const std::optional<dom::Name>& text : reaction.strings) {
        arguments.push_back(text ? js::Value::string(*text) : js::Value::null());
      }
      return arguments;
    case Lifecycle::adopted:
      return {js::Value::of(reaction.cells[0]), js::Value::of(reaction.cells[1])};
    case Lifecycle::form_associated:
      return {js::Value::of(reaction.cells[0])};
    case Lifecycle::form_disabled:
      return {js::Value::boolean(reaction.flag)};
    default:
      return arguments;
  }
}

// A reaction may queue more, and a nested call may run them.
void CustomInstance::run_reactions(js::Cell& instance) {
  auto& self = static_cast<CustomInstance&>(instance);
  while (self.next_reaction_ < self.reactions_.size()) {
    self.run_next_reaction();
  }
  self.reactions_ = std::vector<Reaction>();
  self.next_reaction_ = 0;
}

void CustomInstance::run_next_reaction() {
  const Reaction reaction = reactions_[next_reaction_++];
  if (!reaction.callback) return upgrade();
  const js::Value callback = definition_.callback(*reaction.callback);
  const js::RealmScope own_realm(definition_);
  const js::RealmScope realm(js::global_of_callback(callback));
  js::run_script([&] { callback.call(js::Value::of(&element_), arguments_of(reaction)); });
}

void CustomInstance::upgrade() {
  if (element_.custom_state() != dom::CustomState::undefined) return;
  element_.set_custom_state(dom::CustomState::precustomized);
  for (const dom::Attribute& attribute : element_.attributes()) {
    attribute_changed(attribute, nullptr, false);
  }
  if (element_.is_connected()) connected();

  const js::Value constructor = definition_.constructor();
  const js::RealmScope own_realm(definition_);
  const js::RealmScope realm(js::global_of_callback(constructor));
  definition_.construction_stack.push_back(&element_);
  const bool succeeded = js::run_script([&] {
    if (definition_.disables_shadow && element_.is_shadow_host())
      throw js::dom_exception("NotSupportedError",
                              "the element has a shadow root, which its class has disabled");
    if (constructor.construct({}).cell() != &element_)
      throw js::type_error("the constructor did not return the element that is being upgraded");
  });
  definition_.construction_stack.pop_back();
  if (succeeded) return become_custom();
  next_reaction_ = reactions_.size();
  element_.set_custom_state(dom::CustomState::failed);
}

void CustomInstance::become_custom() {
  element_.set_custom_state(dom::CustomState::custom);
  if (!definition_.is_form_associated || !definition_.is_autonomous()) return;
  static_cast<AutonomousElement&>(element_).associate_with_forms();
  check_form_state();
}

}  // namespace bulkhead::web
