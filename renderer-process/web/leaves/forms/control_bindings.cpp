#include "renderer-process/web/leaves/forms/control_bindings.h"

#include "renderer-process/dom/document.h"
#include "renderer-process/dom/element_factory.h"
#include "renderer-process/dom/forms/definitions.h"
#include "renderer-process/dom/forms/form_element.h"
#include "renderer-process/dom/forms/label_element.h"
#include "renderer-process/dom/rare_data.h"
#include "renderer-process/js/binder.h"
#include "renderer-process/web/leaves/dom/reflection.h"
#include "renderer-process/web/leaves/forms/bindings.h"
#include "renderer-process/web/leaves/forms/entry_list.h"
#include "renderer-process/web/leaves/forms/form_submission.h"
#include "renderer-process/web/leaves/forms/validation_messages.h"
#include "renderer-process/web/page/frames/frame_links.h"
#include "renderer-process/web/scope/exposure.h"
#include "renderer-process/web/values/events/event_kinds.h"

namespace bulkhead::web {
namespace {

using dom::FormControl;
using dom::FormElement;

class ValidityState final : public js::Cell {
 public:
  BULKHEAD_INTERFACE("ValidityState", nullptr)

  explicit ValidityState(FormControl& control) : control_(control) {}

  void trace(js::Tracer& tracer) const override { tracer(&control_); }
  const FormControl& control() const { return control_; }

 private:
  FormControl& control_;
};

void bind_validity_state() {
  using enum dom::Violation;
  constexpr std::pair<std::string_view, dom::Violation> kFlags[] = {{"valueMissing", value_missing},
                                                                    {"typeMismatch", type_mismatch},
                                                                    {"patternMismatch", pattern_mismatch},
                                                                    {"tooLong", too_long},
                                                                    {"tooShort", too_short},
                                                                    {"rangeUnderflow", range_underflow},
                                                                    {"rangeOverflow", range_overflow},
                                                                    {"stepMismatch", step_mismatch},
                                                                    {"badInput", bad_input},
                                                                    {"customError", custom_error}};
  js::Binder<ValidityState> binder(kWindow);
  for (const auto& flag : kFlags) {
    binder.getter(flag.first, [flag](ValidityState& state) { return state.control().violates(flag.second); });
  }
  binder.getter("valid", [](ValidityState& state) { return !state.control().first_violation(); });
}

class SubmittingFormElement final : public FormElement {
 public:
  using FormElement::FormElement;

 private:
  void send(FormControl* submitter) override {
    if (Window* window = window_of(*this)) submit_form(*window, *this, submitter);
  }
};

// Unlike other URLs, an empty one is the document's own.
void reflect_action(js::Interface& interface, std::string_view property, const dom::Name& attribute) {
  js::Binder<dom::Element>(interface, kWindow)
      .attribute(
          property,
          [attribute](dom::Element& element) {
            const std::string_view action = element.attribute_or_empty(attribute);
            const std::optional<Url> url =
                action.empty() ? element.document().url() : element.document().resolve(action);
            return url ? url->href() : std::string(action);
          },
          [attribute](dom::Element& element, const std::string& action) {
            element.set_attribute(attribute, action);
          });
}

void bind_form_element() {
  js::Binder<FormElement>(kWindow)
      .kind(js::Interface::Kind::indexed)
      .getter("elements", &FormElement::elements)
      .getter("length", [](FormElement& form) { return form.elements().length(); })
      .method("submit", [](FormElement& form) { form.submit(); })
      .method("requestSubmit",
              [](FormElement& form, std::optional<dom::Element*> submitter) {
                form.request_submit(checked_submitter(form, submitter));
              })
      .method("reset", &FormElement::reset)
      .method("checkValidity", &FormElement::check_validity)
      .method("reportValidity", &FormElement::report_validity);
  js::Interface& interface = FormElement::own_interface;
  reflect(interface, Reflected::string, "name target rel acceptCharset=accept-charset");
  reflect(interface, Reflected::boolean, "noValidate");
  reflect_keyword(interface, "method", kFormMethods, "get");
  reflect_keyword(interface, "enctype encoding=enctype", kFormEnctypes, kUrlencoded);
  reflect_keyword(interface, "autocomplete", "on off", "on");
  reflect_action(interface, "action", "action"_name);

  js::Binder<dom::FormControlsCollection>(kWindow).method(
      "namedItem", [](dom::FormControlsCollection& controls, const std::string& name) {
        const js::Value found = controls.named_item(name);
        return found.is_undefined() ? js::Value::null() : found;
      });
  js::Binder<dom::RadioNodeList>(kWindow).attribute("value", &dom::RadioNodeList::value,
                                                    &dom::RadioNodeList::set_value);
}

void bind_button() {
  js::Interface& interface = dom::ButtonElement::own_interface;
  bind_form_control(interface);
  bind_form_overrides(interface);
  bind_labels(interface);
  reflect(interface, Reflected::string, "value");
  reflect(interface, Reflected::boolean, "disabled");
  reflect_keyword(interface, "type", "button reset", "submit");
}

void bind_field_set() {
  const auto is_listed = [](const dom::Element& element, const dom::Node& /*set*/,
                            const dom::NodeQuery& /*query*/) { return element.is_listed(); };
  js::Binder<dom::FieldSetElement>(kWindow)
      .getter("type", &FormControl::control_type)
      .getter("elements", [=](dom::Node& set) {
        return &dom::view_of<dom::HtmlCollection>(set, dom::View::controls, set, dom::NodeQuery{is_listed});
      });
  bind_form_control(dom::FieldSetElement::own_interface);
  reflect(dom::FieldSetElement::own_interface, Reflected::boolean, "disabled");
}

void bind_output() {
  using dom::OutputElement;
  js::Binder<OutputElement>(kWindow)
      .getter("type", &FormControl::control_type)
      .attribute("value", &dom::Node::descendant_text, &OutputElement::set_value)
      .attribute("defaultValue", &OutputElement::default_value, &OutputElement::set_default_value);
  bind_form_control(OutputElement::own_interface);
  bind_labels(OutputElement::own_interface);
}

void bind_label() {
  using dom::LabelElement;
  js::Binder<LabelElement>(kWindow)
      .getter("control", &LabelElement::control)
      .getter("form", [](LabelElement& label) {
        const FormControl* control = FormControl::from(label.control());
        return control == nullptr ? nullptr : control->form();
      });
  reflect(LabelElement::own_interface, Reflected::string, "htmlFor=for");
}

void bind_legend() {
  js::Binder<dom::Element>(dom::interface_of_tag("legend"), kWindow).getter("form", [](dom::Element& legend) {
    const auto* field_set = js::as<dom::FieldSetElement>(legend.parent());
    return field_set == nullptr ? nullptr : field_set->form();
  });
}

js::Root<FormData> construct_form_data(const std::optional<js::Root<FormElement>>& form,
                                       std::optional<dom::Element*> submitter) {
  return form ? list_entries(**form, checked_submitter(**form, submitter)) : js::make<FormData>();
}

}  // namespace

js::Cell& validity_of(FormControl& control) {
  return dom::view_of<ValidityState>(control, dom::View::validity, control);
}

void bind_form_control(js::Interface& interface) {
  js::Binder<FormControl>(interface, kWindow)
      .getter("form", &FormControl::form)
      .getter("willValidate", &FormControl::will_validate)
      .getter("validity", validity_of)
      .getter("validationMessage", validation_message)
      .method("checkValidity", &FormControl::check_validity)
      .method("reportValidity", &FormControl::report_validity)
      .method("setCustomValidity", &FormControl::set_custom_error);
  reflect(interface, Reflected::string, "name");
}

void bind_labels(js::Interface& interface) {
  js::Binder<dom::Element>(interface, kWindow).getter("labels", [](dom::Element& control) {
    return control.is_labelable() ? &dom::labels_of(control) : nullptr;
  });
}

void bind_form_overrides(js::Interface& interface) {
  reflect(interface, Reflected::string, "formTarget");
  reflect(interface, Reflected::boolean, "formNoValidate");
  reflect_keyword(interface, "formMethod", kFormMethods);
  reflect_keyword(interface, "formEnctype", kFormEnctypes);
  reflect_action(interface, "formAction", "formaction"_name);
}

void define_forms() {
  dom::define_form_elements();
  dom::define_element<SubmittingFormElement>("form"_name);
}

void bind_forms() {
  bind_event_kind(dom::submit_event_interface, kWindow, {{"submitter", FieldType::event_target}});
  bind_event_kind(form_data_event_interface, kWindow, {{"formData", FieldType::nullable}});
  js::Binder<FormData>(kWeb).constructor(construct_form_data);
  bind_validity_state();
  bind_form_element();
  bind_button();
  bind_field_set();
  bind_output();
  bind_label();
  bind_legend();
  bind_form_control(dom::interface_of_tag("object"));
}

}  // namespace bulkhead::web
