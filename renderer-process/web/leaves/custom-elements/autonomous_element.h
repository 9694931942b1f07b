// The class of every element whose name a script could define. An upgrade cannot change an element's C++
// class, so each is a form control from the start, which takes no part in forms unless its definition says
// so. https://html.spec.whatwg.org/multipage/custom-elements.html#form-associated-custom-element
#pragma once

#include <cstdint>

#include "renderer-process/dom/forms/form_control.h"

namespace bulkhead::web {

class AutonomousElement final : public dom::FormControl {
 public:
  using FormControl::FormControl;

  void trace(js::Tracer& tracer) const override;

  void associate_with_forms();

  // What its ElementInternals has been given. `violations` has a bit for each dom::Violation.
  void set_submission_value(const js::Value& value) { submission_value_ = value; }
  void set_violations(std::uint16_t violations) { violations_ = violations; }

  bool is_listed() const override { return is_form_associated_; }
  bool is_labelable() const override { return is_form_associated_; }
  bool is_form_control() const override { return false; }
  bool can_be_disabled() const override { return is_form_associated_; }
  bool is_disabled() const override { return is_form_associated_ && FormControl::is_disabled(); }
  bool will_validate() const override {
    return !has_attribute("readonly"_name) && FormControl::will_validate();
  }
  js::Value custom_submission_value() const override { return submission_value_.get(); }
  void reset() override;

 private:
  bool breaks_rule(dom::Violation violation) const override {
    return (violations_ >> static_cast<unsigned>(violation) & 1) != 0;
  }
  std::vector<js::Value> handler_scopes() const override;

  bool is_form_associated_ = false;
  std::uint16_t violations_ = 0;
  js::Traced submission_value_;
};

}  // namespace bulkhead::web
