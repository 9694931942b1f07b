// What customElements.define() has read from a class:
// https://html.spec.whatwg.org/multipage/custom-elements.html#custom-element-definition
#pragma once

#include <array>
#include <unordered_set>
#include <vector>

#include "renderer-process/dom/element.h"

namespace bulkhead::web {

// In the order in which define() reads them.
enum class Lifecycle : std::uint8_t {
  connected,
  disconnected,
  adopted,
  attribute_changed,
  form_associated,
  form_reset,
  form_disabled,
  form_state_restore
};

class CustomDefinition final : public js::Cell {
 public:
  BULKHEAD_INTERFACE("CustomElementDefinition", nullptr)

  CustomDefinition(dom::Name own_name, dom::Name tag, const js::Value& element_class)
      : name(std::move(own_name)), local_name(std::move(tag)), constructor_(element_class) {}

  void trace(js::Tracer& tracer) const override;

  // Reads the callbacks and the static properties. This runs script, and may throw.
  void read_class();

  bool is_autonomous() const { return name == local_name; }
  js::Value constructor() const { return constructor_.get(); }

  // Undefined if the class has none.
  js::Value callback(Lifecycle kind) const { return callbacks_[static_cast<std::size_t>(kind)].get(); }

  const dom::Name name;
  const dom::Name local_name;
  std::unordered_set<dom::Name> observed_attributes;
  bool is_form_associated = false;
  bool disables_internals = false;
  bool disables_shadow = false;

  // The elements that are being upgraded, the latest last. One becomes null once super() has returned it.
  std::vector<dom::Element*> construction_stack;

 private:
  void read_callbacks(const js::Value& prototype, Lifecycle first, Lifecycle last);

  js::Traced constructor_;
  std::array<js::Traced, static_cast<std::size_t>(Lifecycle::form_state_restore) + 1> callbacks_;
};

}  // namespace bulkhead::web
