// https://html.spec.whatwg.org/multipage/input.html
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "renderer-process/dom/forms/input_type.h"
#include "renderer-process/dom/forms/text_control.h"

namespace bulkhead::dom {

struct RadioGroup;

class InputElement : public TextControl {
 public:
  static inline js::Interface own_interface{"HTMLInputElement", &html_element_interface};
  using TextControl::TextControl;

  void trace(js::Tracer& tracer) const override;
  js::Root<Node> shallow_clone(Document& owner) const override;
  void was_connected() override;
  void was_disconnected() override;
  void after_attribute_change(const Name& name) override;
  bool is_focusable_by_script() const override { return type_ != InputType::hidden; }
  bool is_labelable() const override { return type_ != InputType::hidden; }
  bool can_be_required() const override {
    return is_typed(type_) || is_checkable(type_) || type_ == InputType::file;
  }

  InputType input_type() const { return type_; }
  bool has_been_password() const { return has_been_password_; }
  std::string control_type() const override { return enum_name(type_); }
  bool is_text_field() const override { return is_typed(type_); }
  bool is_push_button() const override { return is_button(type_); }
  bool is_submit_button() const override { return type_ == InputType::submit || type_ == InputType::image; }
  bool will_validate() const override;
  void reset() override;

  // The value and the checkedness follow their attributes until a script or the user sets them.
  std::string value() const override;
  void set_value(std::string value) override;
  bool checked() const { return is_checked_; }
  void set_checked(bool checked);

  // For a file field: the name of its first file, or nothing. A higher layer keeps the files.
  void set_file_name(std::optional<std::string_view> name);

  bool indeterminate() const { return is_indeterminate_; }
  void set_indeterminate(bool indeterminate);

  std::optional<double> number() const { return value_as_number(type_, value()); }

  // Moves a numeric value by `count` steps. False if it stays as it is.
  bool step_by(double count);

  // The radio buttons that exclude each other, this one among them, in tree order.
  std::vector<InputElement*> radio_group() const;
  InputElement* checked_radio() const;

 private:
  void attribute_changed(const Name& name, const Name* value) override;
  bool breaks_rule(Violation violation) const override;
  bool has_length_limits() const override { return is_textual(type_); }

  bool is_activatable() const override { return true; }
  void will_activate() override;
  void activate(Event& click) override;
  void cancel_activation() override;

  void change_type(InputType type);
  bool keeps_value_in_attribute() const;
  std::string sanitize(std::string value) const;
  void store_checked(bool checked);
  void join_radio_group();
  void leave_radio_group();
  RadioGroup* indexed_group() const;
  void uncheck_rest_of_group();
  bool is_value_missing() const;

  RadioGroup* radio_group_ = nullptr;  // While it is a connected radio button with a name.
  InputType type_ = InputType::text;
  bool has_been_password_ = false;
  bool is_checked_ = false;
  bool has_own_checkedness_ = false;
  bool is_indeterminate_ = false;
  Name value_for_attribute_;  // While its type is changing to one that keeps the value there.

  // As they were before the click in progress.
  bool was_checked_ = false;
  bool was_indeterminate_ = false;
  InputElement* previously_checked_radio_ = nullptr;
};

}  // namespace bulkhead::dom
