// What the elements in a form's `elements` share, and the three simplest of them.
// https://html.spec.whatwg.org/multipage/form-control-infrastructure.html
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "renderer-process/dom/html_elements.h"

namespace bulkhead::dom {

class FormElement;

// https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#validity-states
// Where several apply, Chromium tells the user of the first in this order.
enum class Violation {
  custom_error,
  bad_input,
  value_missing,
  type_mismatch,
  pattern_mismatch,
  too_long,
  too_short,
  range_underflow,
  range_overflow,
  step_mismatch
};

class FormControl : public Element {
 public:
  // Null unless `node` is a form control.
  static FormControl* from(const Node* node);

  // Whether any control has_distant_form(). Until one does, the controls of a form are all inside it.
  static bool any_has_distant_form();

  using Element::Element;
  ~FormControl() override;

  void trace(js::Tracer& tracer) const override;
  void was_connected() override;
  void was_disconnected() override;
  bool is_listed() const override { return true; }
  bool is_labelable() const override { return true; }
  bool is_form_control() const override { return true; }
  bool is_focusable_by_default() const override { return is_form_control(); }
  bool can_be_disabled() const override { return true; }
  bool is_disabled() const override;

  // The form owner. It is found afresh from the `form` attribute or the ancestors, unless the parser chose
  // it.
  FormElement* form() const;

  // Misnested markup can put a control outside the form that was open. It still belongs to that form, until
  // it is parted from the form or gets a `form` attribute.
  void associate_by_parser(FormElement& form) { set_parser_form(&form); }

  // The control may belong to a form that is not its ancestor.
  bool has_distant_form() const { return has_distant_form_; }

  virtual std::string control_type() const { return std::string(local_name()); }
  virtual bool is_text_control() const { return false; }
  virtual bool can_be_required() const { return false; }
  virtual bool is_push_button() const { return false; }  // Enter and the space bar click it.
  virtual bool is_submit_button() const { return false; }
  virtual void reset() {}

  // What a form-associated custom element submits: a string, a File or a FormData. Otherwise undefined or
  // null.
  virtual js::Value custom_submission_value() const { return {}; }

  virtual bool will_validate() const;
  bool violates(Violation violation) const;
  std::optional<Violation> first_violation() const;
  const std::string& custom_error() const { return custom_error_; }
  void set_custom_error(std::string message);

  // These fire `invalid` at an invalid control. Unless a listener cancels that, report_validity() also
  // focuses it.
  bool check_validity();
  bool report_validity();

  // Tells the page that the user has given it a new value.
  void fire_input_and_change();

 protected:
  void attribute_changed(const Name& name, const Name* value) override;
  virtual bool breaks_rule(Violation /*violation*/) const { return false; }
  std::vector<js::Value> handler_scopes() const override;

  // Tells the observer of the control, and of its form and fieldsets, whose validity depends on it.
  void report_value_change();

  // What a click on a button does.
  void submit_form();
  void reset_form();

 private:
  void set_parser_form(FormElement* form);

  std::string custom_error_;
  FormElement* parser_form_ = nullptr;
  bool has_distant_form_ = false;
};

// https://html.spec.whatwg.org/multipage/form-elements.html#the-button-element
class ButtonElement final : public FormControl {
 public:
  static inline js::Interface own_interface{"HTMLButtonElement", &html_element_interface};
  using FormControl::FormControl;

  std::string control_type() const override;
  bool is_push_button() const override { return true; }
  bool is_submit_button() const override { return control_type() == "submit"; }
  bool will_validate() const override { return is_submit_button() && FormControl::will_validate(); }

 private:
  bool is_activatable() const override { return true; }
  void activate(Event& click) override;
};

// https://html.spec.whatwg.org/multipage/form-elements.html#the-fieldset-element
class FieldSetElement final : public FormControl {
 public:
  static inline js::Interface own_interface{"HTMLFieldSetElement", &html_element_interface};
  using FormControl::FormControl;

  bool is_labelable() const override { return false; }
  bool is_form_control() const override { return false; }
  bool will_validate() const override { return false; }
};

// What makes it belong to a form. The layer that has frames derives its class from this:
// https://html.spec.whatwg.org/multipage/iframe-embed-object.html#the-object-element
class ObjectElement : public FormControl {
 public:
  using FormControl::FormControl;

  bool is_exposed_by_name() const override { return true; }
  bool is_labelable() const override { return false; }
  bool is_form_control() const override { return false; }
  bool can_be_disabled() const override { return false; }
  bool is_disabled() const override { return false; }
  bool will_validate() const override { return false; }
};

// https://html.spec.whatwg.org/multipage/form-elements.html#the-output-element
class OutputElement final : public FormControl {
 public:
  static inline js::Interface own_interface{"HTMLOutputElement", &html_element_interface};
  using FormControl::FormControl;

  bool is_form_control() const override { return false; }
  bool can_be_disabled() const override { return false; }
  bool is_disabled() const override { return false; }
  bool will_validate() const override { return false; }
  void reset() override;

  void set_value(const std::string& value);
  std::string default_value() const { return default_value_ ? *default_value_ : descendant_text(); }
  void set_default_value(const std::string& value);

 private:
  std::optional<std::string> default_value_;  // Set once the text is no longer the default.
};

}  // namespace bulkhead::dom
