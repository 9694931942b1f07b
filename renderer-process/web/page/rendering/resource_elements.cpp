#include "renderer-process/web/page/rendering/resource_elements.h"

#include "renderer-process/dom/forms/input_type.h"
#include "renderer-process/web/page/rendering/images.h"
#include "renderer-process/web/page/rendering/view.h"

namespace bulkhead::web {
namespace {

bool is_image_button(const dom::Element& element) {
  return dom::input_type_of(element) == dom::InputType::image;
}

void load_image_of(View& view, dom::Element& button) {
  const std::string_view src = button.attribute_or_empty("src"_name);
  view.images().show(button, {src.empty() ? std::nullopt : button.document().resolve(src)});
}

}  // namespace

void resource_elements_moved(View& view, dom::Node& root) {
  for (dom::Node* node = &root; node != nullptr; node = node->next_within(root)) {
    dom::Element* element = node->as_element();
    if (element == nullptr) continue;
    if (is_image_button(*element) && !Images::source_of(*element).url) load_image_of(view, *element);
  }
}

void resource_attribute_changed(View& view, dom::Element& element, std::string_view name) {
  if (name == "src" && is_image_button(element)) load_image_of(view, element);
}

}  // namespace bulkhead::web
