#include "renderer-process/web/rendering/resource_elements.h"

#include "renderer-process/web/rendering/images.h"
#include "renderer-process/web/rendering/style_sheets.h"
#include "renderer-process/web/rendering/view.h"
#include "renderer-process/web/window/window.h"

namespace bulkhead::web {

void resource_elements_moved(Window& window, dom::Node& root) {
  for (dom::Node* node = &root; node != nullptr; node = node->next_within(root)) {
    dom::Element* element = node->as_element();
    if (element == nullptr) continue;
    if (StyleSheets::may_own_sheet(*element)) window.part<StyleSheets>().update(*element);
    if (Images::may_show_image(*element)) window.part<Images>().update(*element, false);
  }
}

void resource_attribute_changed(Window& window, dom::Element& element, const std::string& name) {
  if ((name == "src" || name == "srcset") && Images::may_show_image(element))
    window.part<Images>().update(element, true);
  if (!StyleSheets::may_own_sheet(element)) return;
  if (name == "media") window.part<View>().rules_changed();
  if (name == "href" || name == "rel" || name == "type" || name == "disabled")
    window.part<StyleSheets>().update(element);
}

void resource_text_changed(Window& window, dom::Node& parent) {
  dom::Element* element = parent.as_element();
  if (element != nullptr && element->name() == "style") window.part<StyleSheets>().update(*element);
}

bool style_sheets_block_scripts(const Window& window) {
  const auto* sheets = window.part_if_any<StyleSheets>();
  return sheets != nullptr && sheets->is_blocking();
}

bool resources_delay_load(const Window& window) {
  const auto* sheets = window.part_if_any<StyleSheets>();
  const auto* images = window.part_if_any<Images>();
  return (sheets != nullptr && sheets->is_loading()) || (images != nullptr && images->is_loading());
}

}  // namespace bulkhead::web
