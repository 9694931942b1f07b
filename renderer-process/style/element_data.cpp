#include "renderer-process/style/element_data.h"

#include "renderer-process/dom/document.h"

namespace bulkhead::style {

ElementData& ElementData::of(dom::Element& element) {
  if (!element.rendering) element.rendering = std::make_unique<ElementData>();
  return *find(element);
}

const ComputedStyle* style_of(const dom::Element& element) {
  ElementData* data = ElementData::find(element);
  return data == nullptr ? nullptr : data->part(Pseudo::none).style.get();
}

DeclarationBlock& inline_style_of(dom::Element& element) {
  ElementData& data = ElementData::of(element);
  const std::string_view text = element.attribute_or_empty("style");
  if (!data.inline_style || data.inline_text != text) {
    data.inline_style = std::make_unique<DeclarationBlock>(nullptr, element.document().is_in_quirks_mode);
    data.inline_style->add_all(text);
    data.inline_text = text;
  }
  return *data.inline_style;
}

void save_inline_style(dom::Element& element) {
  ElementData& data = ElementData::of(element);
  data.inline_text = data.inline_style->text();
  element.set_attribute("style", data.inline_text);
}

void mark_for_layout(dom::Element& element) {
  for (dom::Element* at = &element; at != nullptr && style_of(*at) != nullptr; at = at->parent_element()) {
    ElementData::of(*at).needs_layout = true;
  }
}

}  // namespace bulkhead::style
