// https://html.spec.whatwg.org/multipage/forms.html#the-label-element
#pragma once

#include "renderer-process/dom/html_elements.h"
#include "renderer-process/dom/node_lists.h"

namespace bulkhead::dom {

class LabelElement final : public Element {
 public:
  static inline js::Interface own_interface{"HTMLLabelElement", &html_element_interface};
  using Element::Element;

  Element* control();

 private:
  bool is_activatable() const override { return true; }
  void activate(Event& click) override;
};

// The labels whose control is `element`.
NodeList& labels_of(Element& element);

// <meter> and <progress>, which can have labels though they belong to no form.
class GaugeElement final : public Element {
 public:
  using Element::Element;

  bool is_labelable() const override { return true; }
};

}  // namespace bulkhead::dom
