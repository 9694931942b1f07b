// The elements that bring in a style sheet or an image. These keep a window's StyleSheets and Images in step
// with its document, and run no script.
#pragma once

#include <string>

namespace bulkhead::dom {
class Element;
class Node;
}  // namespace bulkhead::dom

namespace bulkhead::web {

class Window;

void resource_elements_moved(Window& window, dom::Node& root);  // Into the document, or out of it.
void resource_attribute_changed(Window& window, dom::Element& element, const std::string& name);
void resource_text_changed(Window& window, dom::Node& parent);

bool style_sheets_block_scripts(const Window& window);
bool resources_delay_load(const Window& window);

}  // namespace bulkhead::web
