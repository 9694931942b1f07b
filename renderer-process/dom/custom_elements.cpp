#include "renderer-process/dom/custom_elements.h"

#include <algorithm>

#include "common/text.h"
#include "renderer-process/dom/document.h"
#include "renderer-process/dom/rare_data.h"
#include "renderer-process/js/ce_reactions.h"
#include "renderer-process/js/realm.h"
#include "renderer-process/js/runtime.h"

namespace bulkhead::dom {

bool is_valid_custom_element_name(std::string_view name) {
  // SVG and MathML had these names first.
  constexpr std::string_view kReserved[] = {"annotation-xml", "color-profile", "font-face",
                                            "font-face-src",  "font-face-uri", "font-face-format",
                                            "font-face-name", "missing-glyph"};
  const auto is_forbidden = [](char c) {
    return c == '\0' || c == '/' || c == '>' || is_ascii_whitespace(c) || to_ascii_lower(c) != c;
  };
  return name.find('-') != std::string_view::npos && is_ascii_alpha(name[0]) &&
         std::ranges::none_of(name, is_forbidden) && std::ranges::count(kReserved, name) == 0;
}

CustomElement* custom_element_of(const Element& element) {
  const Node::RareData* data = element.rare_data_if_any();
  return data == nullptr ? nullptr : data->custom_element;
}

const Name& is_value_of(const Element& element) {
  const Node::RareData* data = element.rare_data_if_any();
  return data == nullptr ? ""_name : data->is_value;
}

void set_is_value(Element& element, const Name& value) {
  if (!element.is_html()) return;
  if (!value.empty()) element.rare_data().is_value = value;
  element.set_custom_state(CustomState::undefined);
}

bool can_be_upgraded(const Element& element) {
  if (element.custom_state() != CustomState::undefined) return false;
  const CustomElementRegistry* registry = element.document().custom_elements;
  return registry != nullptr && registry->defines(element);
}

void try_to_upgrade(Element& element) {
  if (can_be_upgraded(element)) element.document().custom_elements->queue_upgrade(element);
}

js::Root<Element> construct_for_parser(Element& blank, std::span<const Attribute> attributes) {
  const js::Root<Element> keep_blank(blank);
  const js::Root<Document> document = blank.document();
  const js::Root<CustomElementRegistry> registry = document->custom_elements;
  const js::RealmScope realm(*registry);
  ++document->markup_insertion_blockers;
  js::run_script([] {});  // For its microtask checkpoint.
  js::Root<Element> element;
  {
    const js::ReactionScope reactions;
    element = registry->construct(blank);
    for (const Attribute& attribute : attributes) {
      element->set_attribute(attribute);
    }
  }
  --document->markup_insertion_blockers;
  return element;
}

}  // namespace bulkhead::dom
