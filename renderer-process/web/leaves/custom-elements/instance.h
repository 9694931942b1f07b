// What one custom element has beyond an ordinary element: its definition, its reactions and its states.
// https://html.spec.whatwg.org/multipage/custom-elements.html#custom-element-reactions
#pragma once

#include <optional>
#include <vector>

#include "renderer-process/dom/custom_elements.h"
#include "renderer-process/web/leaves/custom-elements/definition.h"

namespace bulkhead::web {

class CustomInstance final : public dom::CustomElement {
 public:
  BULKHEAD_INTERFACE("CustomElementInstance", nullptr)

  // Null until a definition is on its way to the element.
  static CustomInstance* of(const dom::Element& element) {
    return static_cast<CustomInstance*>(dom::custom_element_of(element));
  }
  static CustomInstance& attach(dom::Element& element, CustomDefinition& definition);

  CustomInstance(dom::Element& element, CustomDefinition& definition)
      : element_(element), definition_(definition) {}

  void trace(js::Tracer& tracer) const override;

  CustomDefinition& definition() const { return definition_; }

  void queue_upgrade();

  // Runs the constructor on the element now, and reports its exception.
  // https://html.spec.whatwg.org/multipage/custom-elements.html#upgrades
  void upgrade();

  // The element has been constructed.
  void become_custom();

  void connected() override { queue({Lifecycle::connected}); }
  void disconnected() override { queue({Lifecycle::disconnected}); }
  void adopted(dom::Document& from, dom::Document& to) override;
  void attribute_changed(const dom::Attribute& attribute, const dom::Name* old_value,
                         bool is_removed) override;
  void form_was_reset() { queue({Lifecycle::form_reset}); }

  // Queues the callbacks for a change of form or of being disabled, if there has been one.
  void check_form_state();

  bool refuses_shadow_root() const override { return definition_.disables_shadow; }
  bool has_custom_state(const dom::Name& state) const override;

  std::vector<dom::Name> states;  // Those of its CustomStateSet, in order.
  bool has_internals = false;

 private:
  // The arguments are not yet values, since making those could start a collection in the middle of a change.
  struct Reaction {
    std::optional<Lifecycle> callback;  // Nothing for an upgrade.
    std::array<js::Cell*, 2> cells{};
    std::array<std::optional<dom::Name>, 4> strings{};
    bool flag = false;
  };

  static void run_reactions(js::Cell& instance);
  static std::vector<js::Value> arguments_of(const Reaction& reaction);

  void queue(Reaction reaction);
  void run_next_reaction();

  dom::Element& element_;
  CustomDefinition& definition_;
  std::vector<Reaction> reactions_;
  std::size_t next_reaction_ = 0;

  // As the callbacks last reported them.
  dom::Element* form_ = nullptr;
  bool is_disabled_ = false;
};

}  // namespace bulkhead::web
