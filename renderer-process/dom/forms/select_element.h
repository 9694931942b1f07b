// <select> and what is in it: https://html.spec.whatwg.org/multipage/form-elements.html#the-select-element
#pragma once

#include <string>
#include <vector>

#include "renderer-process/dom/forms/form_control.h"
#include "renderer-process/dom/node_lists.h"

namespace bulkhead::dom {

class SelectElement;

class OptionElement final : public Element {
 public:
  static inline js::Interface own_interface{"HTMLOptionElement", &html_element_interface};
  using Element::Element;

  bool can_be_disabled() const override { return true; }
  bool is_disabled() const override;

  SelectElement* select() const;
  int index() const;

  std::string text() const;
  std::string label() const {
    return attribute_or_empty("label"_name).empty() ? text() : std::string(*attribute("label"_name));
  }
  std::string label_for_script() const {
    return has_attribute("label"_name) ? std::string(*attribute("label"_name)) : text();
  }
  std::string value() const {
    return has_attribute("value"_name) ? std::string(*attribute("value"_name)) : text();
  }

  // Selectedness follows the `selected` attribute until a script or the user sets it.
  bool selected() const { return is_selected_; }
  void set_selected(bool selected);
  bool has_own_selectedness() const { return has_own_selectedness_; }

  // For `new Option()`, after which selectedness still follows the attribute.
  void store_selected(bool selected);

 private:
  friend class SelectElement;

  void attribute_changed(const Name& name, const Name* value) override;
  void child_changed(Node* added) override;
  void update_selected(bool selected);

  bool is_selected_ = false;
  bool has_own_selectedness_ = false;
};

class OptGroupElement final : public Element {
 public:
  static inline js::Interface own_interface{"HTMLOptGroupElement", &html_element_interface};
  using Element::Element;

  bool can_be_disabled() const override { return true; }
  bool is_disabled() const override { return has_attribute("disabled"_name); }

 private:
  void child_changed(Node* added) override;
};

class OptionsCollection final : public HtmlCollection {
 public:
  BULKHEAD_INTERFACE("HTMLOptionsCollection", &HtmlCollection::own_interface)

  explicit OptionsCollection(SelectElement& select);

  SelectElement& select() const;

  // These add blank options or remove some, as needed.
  void set_length(std::uint32_t length);
  bool has_writable_indices() const override { return true; }
  bool set_indexed_item(std::size_t index, const js::Value& value) override;
};

class SelectElement final : public FormControl, private js::ExoticBehaviour {
 public:
  static inline js::Interface own_interface{"HTMLSelectElement", &html_element_interface};
  using FormControl::FormControl;

  js::ExoticBehaviour* exotic_behaviour() override { return this; }
  std::string control_type() const override { return is_multiple() ? "select-multiple" : "select-one"; }
  void trace(js::Tracer& tracer) const override;
  bool can_be_required() const override { return true; }
  void reset() override;

  bool is_multiple() const { return has_attribute("multiple"_name); }
  bool is_drop_down() const;  // Rather than a list box.

  std::vector<OptionElement*> options() const;
  OptionsCollection& options_collection();
  HtmlCollection& selected_options();
  OptionElement* selected_option() const;  // The first that is selected.

  // Selects that option alone, or none.
  void select_only(OptionElement* option);

  std::string value() const { return selected_option() == nullptr ? "" : selected_option()->value(); }
  void set_value(const std::string& value);
  int selected_index() const { return selected_option() == nullptr ? -1 : selected_option()->index(); }
  void set_selected_index(int index);

 private:
  friend class OptGroupElement;
  friend class OptionElement;

  std::size_t length() override { return options_collection().length(); }
  js::Value indexed_item(std::size_t index) override { return options_collection().indexed_item(index); }
  bool has_writable_indices() const override { return true; }
  bool set_indexed_item(std::size_t index, const js::Value& value) override {
    return options_collection().set_indexed_item(index, value);
  }

  void attribute_changed(const Name& name, const Name* value) override;
  void child_changed(Node* added) override;
  bool breaks_rule(Violation violation) const override;

  bool knows_selection() const { return !others_may_be_selected_ && !is_multiple(); }
  void store_selection(OptionElement* option);
  void settle(OptionElement* preferred);

  // Unless `others_may_be_selected_`, no other option is selected. It may have been removed since.
  OptionElement* sole_selection_ = nullptr;
  bool others_may_be_selected_ = false;
};

}  // namespace bulkhead::dom
