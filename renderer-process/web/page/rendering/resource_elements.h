// The elements that bring in a style sheet or an image. These keep a View's StyleSheets and Images in step
// with its document, and run no script.
#pragma once

#include <string>

namespace bulkhead::dom {
class Element;
class Node;
}  // namespace bulkhead::dom

namespace bulkhead::web {

class View;

void resource_elements_moved(View& view, dom::Node& root);  // Into the document, or out of it.
void resource_attribute_changed(View& view, dom::Element& element, const std::string& name);
void resource_text_changed(View& view, dom::Node& parent);

}  // namespace bulkhead::web
