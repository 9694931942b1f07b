// ElementInternals and CustomStateSet:
// https://html.spec.whatwg.org/multipage/custom-elements.html#element-internals

#include <algorithm>
#include <map>
#include <variant>

#include "common/text.h"
#include "renderer-process/dom/forms/form_element.h"
#include "renderer-process/dom/forms/label_element.h"
#include "renderer-process/dom/shadow_root.h"
#include "renderer-process/js/binder.h"
#include "renderer-process/js/built_ins.h"
#include "renderer-process/web/leaves/custom-elements/autonomous_element.h"
#include "renderer-process/web/leaves/custom-elements/bindings.h"
#include "renderer-process/web/leaves/custom-elements/instance.h"
#include "renderer-process/web/leaves/dom/aria_names.h"
#include "renderer-process/web/leaves/forms/control_bindings.h"
#include "renderer-process/web/scope/exposure.h"
#include "renderer-process/web/values/data/form_data.h"

namespace bulkhead::web {
namespace {

// Its iterators go through the states that there were when they were made.
class CustomStateSet final : public js::Cell {
 public:
  BULKHEAD_INTERFACE("CustomStateSet", nullptr)

  explicit CustomStateSet(dom::Element& element) : element_(element) {}

  void trace(js::Tracer& tracer) const override { tracer(&element_); }

  std::size_t size() const { return states().size(); }
  bool has(const std::string& state) const {
    return CustomInstance::of(element_)->has_custom_state(dom::Name(state));
  }

  CustomStateSet& add(const std::string& state) {
    if (!has(state)) states().emplace_back(state);
    element_.report_state_change();
    return *this;
  }

  bool remove(const std::string& state) {
    const bool was_there = std::erase(states(), dom::Name(state)) > 0;
    element_.report_state_change();
    return was_there;
  }

  void clear() {
    states().clear();
    element_.report_state_change();
  }

  js::Value values() const { return js::to_js(states()).invoke("values"); }

  js::Value entries() const {
    std::vector<std::vector<dom::Name>> pairs;
    for (const dom::Name& state : states()) {
      pairs.push_back({state, state});
    }
    return js::to_js(pairs).invoke("values");
  }

  void for_each(const js::Callback& callback, const js::Value& receiver) const {
    for (const dom::Name& state : std::vector(states())) {
      callback.call(receiver, {js::to_js(state), js::to_js(state), js::Value::of(this)});
    }
  }

 private:
  std::vector<dom::Name>& states() const { return CustomInstance::of(element_)->states; }

  dom::Element& element_;
};

struct ValidityFlags {
  void declare(js::Members& members) {
    using enum dom::Violation;
    members({{"valueMissing", of(value_missing)},
             {"typeMismatch", of(type_mismatch)},
             {"patternMismatch", of(pattern_mismatch)},
             {"tooLong", of(too_long)},
             {"tooShort", of(too_short)},
             {"rangeUnderflow", of(range_underflow)},
             {"rangeOverflow", of(range_overflow)},
             {"stepMismatch", of(step_mismatch)},
             {"badInput", of(bad_input)},
             {"customError", of(custom_error)}});
  }

  bool& of(dom::Violation violation) { return flags[static_cast<std::size_t>(violation)]; }

  std::array<bool, static_cast<std::size_t>(dom::Violation::step_mismatch) + 1> flags{};
};

using FormValue = js::Nullable<std::variant<js::Root<File>, js::Root<FormData>, js::UsvString>>;

class ElementInternals final : public js::Cell {
 public:
  BULKHEAD_INTERFACE("ElementInternals", nullptr)

  explicit ElementInternals(AutonomousElement& element) : element_(element) {}

  void trace(js::Tracer& tracer) const override {
    tracer(&element_);
    tracer(states_);
    for (const auto& [property, value] : aria_) {
      tracer(value);
    }
  }

  dom::ShadowRoot* shadow_root() const {
    dom::ShadowRoot* root = element_.shadow_root();
    return root != nullptr && root->is_available_to_internals ? root : nullptr;
  }

  CustomStateSet& states() { return js::lazily(states_, element_); }

  AutonomousElement& control() const {
    if (!CustomInstance::of(element_)->definition().is_form_associated)
      throw js::dom_exception("NotSupportedError", "the element's class is not formAssociated");
    return element_;
  }

  // The state is for restoring a form, which this browser does not do.
  void set_form_value(const FormValue& value, const std::optional<FormValue>& /*state*/) const;
  void set_validity(ValidityFlags validity, const std::optional<std::string>& message,
                    const std::optional<js::Root<dom::Element>>& anchor);
  std::string validation_message() const { return control().first_violation() ? message_ : ""; }

  // The defaults for accessibility. Only scripts read them, since there is no accessibility tree.
  js::Value aria(const std::string& property) const {
    const auto found = aria_.find(property);
    return found == aria_.end() ? js::Value::null() : found->second.get();
  }
  void set_aria(const std::string& property, const js::Value& value) {
    aria_.insert_or_assign(property, value);
  }

 private:
  AutonomousElement& element_;
  CustomStateSet* states_ = nullptr;
  std::string message_;
  std::map<std::string, js::Traced> aria_;
};

void ElementInternals::set_form_value(const FormValue& value,
                                      const std::optional<FormValue>& /*state*/) const {
  AutonomousElement& target = control();
  const auto* data = value ? std::get_if<js::Root<FormData>>(&*value) : nullptr;
  if (data == nullptr) return target.set_submission_value(js::to_js(value));
  const js::Root<FormData> copy = js::make<FormData>();
  for (const FormEntry& entry : (*data)->entries()) {
    copy->append(entry);
  }
  target.set_submission_value(copy.value());
}

void ElementInternals::set_validity(ValidityFlags validity, const std::optional<std::string>& message,
                                    const std::optional<js::Root<dom::Element>>& anchor) {
  AutonomousElement& target = control();
  std::uint16_t violations = 0;
  for (std::size_t at = 0; at < validity.flags.size(); ++at) {
    if (validity.flags[at]) violations |= 1U << at;
  }
  if (violations != 0 && message.value_or("").empty())
    throw js::type_error("an invalid control needs a message");
  if (anchor && !dom::is_shadow_including_ancestor(target, **anchor))
    throw js::dom_exception("NotFoundError", "the anchor is not inside the element");
  message_ = message.value_or("");
  target.set_violations(violations);
  target.set_custom_error(validity.of(dom::Violation::custom_error) ? message_ : "");
}

js::Root<ElementInternals> attach_internals(dom::Element& element) {
  const auto refusal = [](std::string_view reason) { return js::dom_exception("NotSupportedError", reason); };
  CustomInstance* instance = CustomInstance::of(element);
  const bool is_constructed =
      element.is_custom() || element.custom_state() == dom::CustomState::precustomized;
  if (!is_constructed || !instance->definition().is_autonomous())
    throw refusal("the element is not an autonomous custom element");
  if (instance->definition().disables_internals) throw refusal("the element's class has disabled internals");
  if (std::exchange(instance->has_internals, true))
    throw refusal("the element's internals have already been attached");
  return js::make<ElementInternals>(static_cast<AutonomousElement&>(element));
}

// `convert` gives what is kept of a value that is not null.
void bind_aria_default(const std::string& property, js::Value (*convert)(const js::Value&)) {
  js::Binder<ElementInternals>(kWindow).attribute(
      property, [property](ElementInternals& internals) { return internals.aria(property); },
      [property, convert](ElementInternals& internals, const js::Value& value) {
        internals.set_aria(property, value.is_nullish() ? js::Value::null() : convert(value));
      });
}

void bind_aria_defaults() {
  const auto as_string = [](const js::Value& value) { return js::Value::string(value.to_wtf8()); };
  bind_aria_default("role", as_string);
  for (const std::string_view name : split(kAriaNames)) {
    bind_aria_default(std::string("aria").append(name), as_string);
  }
  bind_aria_default("ariaActiveDescendantElement", [](const js::Value& value) {
    return js::from_js<js::Root<dom::Element>>(value).value();
  });
  for (const std::string_view name : split(kAriaElementListNames)) {
    bind_aria_default(std::string("aria").append(name).append("Elements"), [](const js::Value& value) {
      return js::frozen(js::to_js(js::from_js<std::vector<js::Root<dom::Element>>>(value)));
    });
  }
}

}  // namespace

void bind_element_internals() {
  js::Binder<dom::Element>(dom::html_element_interface, kWindow).method("attachInternals", attach_internals);
  js::Binder<ElementInternals>(kWindow)
      .getter("shadowRoot", &ElementInternals::shadow_root)
      .getter("states", &ElementInternals::states)
      .method("setFormValue", &ElementInternals::set_form_value)
      .method("setValidity", &ElementInternals::set_validity)
      .getter("validationMessage", &ElementInternals::validation_message)
      .getter("form", [](ElementInternals& internals) { return internals.control().form(); })
      .getter("labels", [](ElementInternals& internals) { return &dom::labels_of(internals.control()); })
      .getter("validity", [](ElementInternals& internals) { return &validity_of(internals.control()); })
      .getter("willValidate", [](ElementInternals& internals) { return internals.control().will_validate(); })
      .method("checkValidity",
              [](ElementInternals& internals) { return internals.control().check_validity(); })
      .method("reportValidity",
              [](ElementInternals& internals) { return internals.control().report_validity(); });
  bind_aria_defaults();
  js::Binder<CustomStateSet>(kWindow)
      .kind(js::Interface::Kind::iterable_values)
      .getter("size", &CustomStateSet::size)
      .method("has", &CustomStateSet::has)
      .method("add", &CustomStateSet::add)
      .method("delete", &CustomStateSet::remove)
      .method("clear", &CustomStateSet::clear)
      .method("keys", &CustomStateSet::values)
      .method("values", &CustomStateSet::values)
      .method("entries", &CustomStateSet::entries)
      .method("forEach", &CustomStateSet::for_each);
}

}  // namespace bulkhead::web
