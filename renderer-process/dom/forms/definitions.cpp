#include "renderer-process/dom/forms/definitions.h"

#include "renderer-process/dom/element_factory.h"
#include "renderer-process/dom/forms/form_element.h"
#include "renderer-process/dom/forms/input_element.h"
#include "renderer-process/dom/forms/label_element.h"
#include "renderer-process/dom/forms/select_element.h"

namespace bulkhead::dom {

void define_form_elements() {
  define_element<ButtonElement>("button"_name);
  define_element<FieldSetElement>("fieldset"_name);
  define_element<FormElement>("form"_name);
  define_element<InputElement>("input"_name);
  define_element<LabelElement>("label"_name);
  define_element<GaugeElement>("meter"_name);
  define_element<OptGroupElement>("optgroup"_name);
  define_element<OptionElement>("option"_name);
  define_element<OutputElement>("output"_name);
  define_element<GaugeElement>("progress"_name);
  define_element<SelectElement>("select"_name);
  define_element<TextAreaElement>("textarea"_name);
}

}  // namespace bulkhead::dom
