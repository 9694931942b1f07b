// A form: https://html.spec.whatwg.org/multipage/forms.html#the-form-element
// It takes a submission as far as the `submit` event. A subclass in a higher layer does the rest.
#pragma once

#include <string>
#include <vector>

#include "renderer-process/dom/forms/form_control.h"
#include "renderer-process/dom/node_lists.h"

namespace bulkhead::dom {

// The controls of a form that share a name.
class RadioNodeList final : public NodeList {
 public:
  BULKHEAD_INTERFACE("RadioNodeList", &NodeList::own_interface)
  using NodeList::NodeList;

  // The value of the radio button that is checked.
  std::string value();
  void set_value(const std::string& value);
};

class FormControlsCollection final : public HtmlCollection {
 public:
  BULKHEAD_INTERFACE("HTMLFormControlsCollection", &HtmlCollection::own_interface)

  explicit FormControlsCollection(FormElement& form);

  // An element, or a RadioNodeList if several have that name.
  js::Value named_item(const std::string& name) override;
};

class FormElement : public Element, private js::ExoticBehaviour {
 public:
  static inline js::Interface own_interface{"HTMLFormElement", &html_element_interface};
  using Element::Element;

  js::ExoticBehaviour* exotic_behaviour() override { return this; }
  bool is_exposed_by_name() const override { return true; }

  // In tree order. Unlike `elements`, they include image buttons.
  std::vector<js::Root<FormControl>> controls() const;
  FormControlsCollection& elements();
  FormControl* default_button() const;

  // These fire `invalid` at each invalid control. report_validity() also focuses the first.
  bool check_validity() { return validate(false); }
  bool report_validity() { return validate(true); }

  // https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#concept-form-submit
  void request_submit(FormControl* submitter);
  void submit(FormControl* submitter = nullptr);  // With no validation and no event.

  // What Enter in a field does.
  // https://html.spec.whatwg.org/multipage/form-control-infrastructure.html#implicit-submission
  void submit_implicitly();

  void reset();

  bool is_listing_entries = false;  // Its `formdata` event is being fired.

 protected:
  // The form is valid, and no listener has objected. `submitter` may be null.
  virtual void send(FormControl* /*submitter*/) {}

 private:
  std::size_t length() override { return elements().length(); }
  js::Value indexed_item(std::size_t index) override { return elements().indexed_item(index); }
  js::Value named_item(const std::string& name) override { return elements().named_item(name); }
  bool names_hide_properties() const override { return true; }

  bool validate(bool reports);

  bool is_submitting_ = false;
  bool is_resetting_ = false;
};

}  // namespace bulkhead::dom
