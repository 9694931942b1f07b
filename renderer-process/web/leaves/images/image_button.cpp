// <input type=image>: https://html.spec.whatwg.org/multipage/input.html#image-button-state-(type=image)

#include "renderer-process/dom/element_factory.h"
#include "renderer-process/dom/forms/input_element.h"
#include "renderer-process/web/leaves/images/bindings.h"
#include "renderer-process/web/page/rendering/images.h"
#include "renderer-process/web/page/rendering/view.h"

namespace bulkhead::web {
namespace {

// Any input can become an image button, so all inputs are of this class.
class ImageCapableInput final : public dom::InputElement {
 public:
  using InputElement::InputElement;

  bool has_connection_steps() const override { return is_image_button(); }
  void after_connection() override { load_image(); }
  void after_attribute_change(const dom::Name& name) override {
    InputElement::after_attribute_change(name);
    if (name == "src"_name || name == "type"_name) load_image();
  }

 private:
  bool is_image_button() const { return input_type() == dom::InputType::image; }

  void load_image() {
    View* view = is_image_button() ? View::of(*this) : nullptr;
    if (view == nullptr) return;
    const std::string_view src = attribute_or_empty("src"_name);
    const ImageSource source{src.empty() ? std::nullopt : document().resolve(src)};
    if (source != Images::source_of(*this)) view->images().show(*this, source);
  }
};

}  // namespace

void define_image_button() {
  dom::define_element<ImageCapableInput>("input"_name);
}

}  // namespace bulkhead::web
