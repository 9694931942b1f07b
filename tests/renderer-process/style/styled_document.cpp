#include "tests/renderer-process/style/styled_document.h"

#include "common/check.h"
#include "renderer-process/dom/character_data.h"
#include "renderer-process/dom/element_factory.h"
#include "renderer-process/dom/forms/definitions.h"
#include "renderer-process/dom/tree_mutation.h"
#include "renderer-process/html/html_parser.h"
#include "renderer-process/style/selectors/selector_query.h"
#include "renderer-process/style/sheets/sheet_parser.h"

namespace bulkhead::style {

StyledDocument::StyledDocument(std::string css, std::string_view body)
    : sheet_(SharedSheet::get(std::move(css), {})) {
  dom::define_form_elements();
  html::parse_document(*document_, "<!doctype html><body>" + std::string(body));
  document_->set_window(nullptr, this);
  apply_sheet();
}

StyledDocument::~StyledDocument() {
  document_->set_window(nullptr, nullptr);
}

dom::Element& StyledDocument::find(std::string_view selector) const {
  dom::Element* found = SelectorQuery::get(selector)->first(*document_);
  BULKHEAD_CHECK(found != nullptr);
  return *found;
}

dom::Element& StyledDocument::insert(dom::Node& parent, std::string_view tag, dom::Node* before) const {
  const js::Root<dom::Element> element = dom::create_element(*document_, dom::Name(tag));
  dom::insert_before(parent, *element, before);
  return *element;
}

void StyledDocument::insert_rule(std::string css, std::size_t index) {
  sheet_.insert_rule(index, parse_rules(std::move(css)).at(0));
  apply_sheet();
}

void StyledDocument::apply_sheet(Size viewport) {
  engine_.set_sheets(std::array<const StyleSheet*, 1>{&sheet_}, viewport);
}

std::string StyledDocument::value(std::string_view selector, std::string_view property, Pseudo pseudo) {
  engine_.update();
  const StyleRef style = engine_.style_for_script(find(selector), pseudo);
  if (!is_custom_property(property)) return find_property(property)->serialize(*style);
  return std::string(find_custom_property(style->custom_properties.get(), property).value_or("(none)"));
}

StyleStatistics StyledDocument::update() {
  const StyleStatistics before = engine_.statistics();
  engine_.update();
  const StyleStatistics after = engine_.statistics();
  return {after.elements_visited - before.elements_visited,
          after.elements_restyled - before.elements_restyled, after.selector_steps - before.selector_steps,
          after.cascades_run - before.cascades_run};
}

void StyledDocument::node_inserted(dom::Node& node) {
  if (node.is_connected()) engine_.node_inserted(node);
}

void StyledDocument::node_will_be_removed(dom::Node& node) {
  if (node.is_connected()) engine_.node_will_be_removed(node);
}

void StyledDocument::children_changed(dom::Node& parent) {
  if (parent.is_connected()) engine_.children_changed(parent);
}

void StyledDocument::attribute_changed(dom::Element& element, const dom::Name& name,
                                       const dom::Name& old_value) {
  if (element.is_connected()) engine_.attribute_changed(element, name, old_value);
}

void StyledDocument::text_changed(dom::CharacterData& node, const std::string& /*old_data*/) {
  if (node.is_connected()) engine_.children_changed(*node.parent());
}

std::string repeat(std::string_view text, int count) {
  std::string result;
  for (int made = 0; made < count; ++made) {
    result += text;
  }
  return result;
}

}  // namespace bulkhead::style
