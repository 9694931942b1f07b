#include "tests/support/page/test_page.h"

#include "renderer-process/dom/forms/definitions.h"
#include "renderer-process/dom/tree_mutation.h"
#include "renderer-process/html/html_parser.h"
#include "renderer-process/layout/geometry.h"

namespace bulkhead::test {

std::string repeated(std::string_view html, int copies) {
  std::string all;
  for (int copy = 0; copy < copies; ++copy) {
    for (const char c : html) {
      all += c == '#' ? std::to_string(copy) : std::string(1, c);
    }
  }
  return all;
}

TestPage::TestPage(std::string_view css, std::string_view body_html)
    : document_(js::make<dom::Document>()), styles_(*document_), boxes_(*document_, *this) {
  [[maybe_unused]] static const bool has_controls = (dom::define_form_elements(), true);
  html::parse_document(*document_, "<!doctype html><body>" + std::string(body_html));
  body_ = document_->body();
  const style::StyleSheet sheet(
      style::SharedSheet::get("body { margin: 0; font: 16px/20px sans-serif }" + std::string(css), {}));
  styles_.set_sheets(std::array{&sheet}, kViewport);
}

dom::Element& TestPage::element(std::string_view id) const {
  return *document_->ids().find(dom::Name(id));
}

void TestPage::set_attribute(dom::Element& element, std::string_view name, std::string_view value) {
  const dom::Name attribute(name);
  const dom::Name old_value(element.attribute_or_empty(attribute));
  element.set_attribute(attribute, value);
  styles_.attribute_changed(element, attribute, old_value);
  if (layout::reads_attribute(element, attribute)) style::mark_for_layout(element);
}

void TestPage::set_text(dom::Element& element, const std::string& text) {
  dom::replace_children_with_text(element, text);
  styles_.children_changed(element);
}

void TestPage::append(dom::Element& parent, std::string_view html) {
  const js::Root<dom::DocumentFragment> fragment = html::parse_fragment(*body_, std::string(html));
  dom::Node* first = fragment->first_child();
  dom::append_child(parent, *fragment);
  for (dom::Node* added = first; added != nullptr; added = added->next_sibling()) {
    styles_.node_inserted(*added);
  }
  styles_.children_changed(parent);
}

void TestPage::remove(dom::Element& element) {
  dom::Node& parent = *element.parent();
  styles_.node_will_be_removed(element);
  styles_.node_removed(element);
  dom::remove(element);
  styles_.children_changed(parent);
}

const layout::Box& TestPage::viewport_box() {
  layout::BoxTree::adopt_styles(styles_.update());
  boxes_.update(kViewport, styles_.uses_counters());
  return boxes_.root();
}

const layout::Box& TestPage::box(std::string_view id) {
  viewport_box();
  return *layout::box_of(element(id));
}

Rect TestPage::rect(std::string_view id) {
  return layout::to_viewport(box(id)).map(box(id).bounds());
}

void TestPage::scroll(const layout::Box& scroller, Point offset) {
  scroller.mutable_extras().scroll.offset = offset;
}

layout::ImageState TestPage::image_of(const dom::Element& /*element*/) {
  ++image_lookups;
  return {};
}

}  // namespace bulkhead::test
