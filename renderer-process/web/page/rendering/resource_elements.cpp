#include "renderer-process/web/page/rendering/resource_elements.h"

#include "renderer-process/web/page/rendering/images.h"
#include "renderer-process/web/page/rendering/style_sheets.h"
#include "renderer-process/web/page/rendering/view.h"

namespace bulkhead::web {

void resource_elements_moved(View& view, dom::Node& root) {
  for (dom::Node* node = &root; node != nullptr; node = node->next_within(root)) {
    dom::Element* element = node->as_element();
    if (element == nullptr) continue;
    if (StyleSheets::may_own_sheet(*element)) view.style_sheets().update(*element);
    if (Images::may_show_image(*element)) view.images().update(*element, false);
  }
}

void resource_attribute_changed(View& view, dom::Element& element, const std::string& name) {
  if ((name == "src" || name == "srcset") && Images::may_show_image(element))
    view.images().update(element, true);
  if (!StyleSheets::may_own_sheet(element)) return;
  if (name == "media") view.rules_changed();
  if (name == "href" || name == "rel" || name == "type" || name == "disabled")
    view.style_sheets().update(element);
}

void resource_text_changed(View& view, dom::Node& parent) {
  dom::Element* element = parent.as_element();
  if (element != nullptr && element->local_name() == "style"_name) view.style_sheets().update(*element);
}

}  // namespace bulkhead::web
