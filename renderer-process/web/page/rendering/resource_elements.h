// Keeps a View's Images in step with the document's <input type=image> elements. These run no script.
#pragma once

#include <string_view>

namespace bulkhead::dom {
class Element;
class Node;
}  // namespace bulkhead::dom

namespace bulkhead::web {

class View;

void resource_elements_moved(View& view, dom::Node& root);  // Into the document.
void resource_attribute_changed(View& view, dom::Element& element, std::string_view name);

}  // namespace bulkhead::web
