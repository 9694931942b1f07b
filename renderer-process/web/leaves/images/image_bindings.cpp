// HTMLImageElement's own members, and the `Image` constructor.

#include <cmath>

#include "renderer-process/dom/element_factory.h"
#include "renderer-process/js/binder.h"
#include "renderer-process/layout/box.h"
#include "renderer-process/style/cascade/presentational_hints.h"
#include "renderer-process/web/leaves/dom/reflection.h"
#include "renderer-process/web/leaves/images/bindings.h"
#include "renderer-process/web/leaves/images/image_element.h"
#include "renderer-process/web/page/rendering/images.h"
#include "renderer-process/web/page/rendering/view.h"

namespace bulkhead::web {
namespace {

js::Interface image_constructor{"Image", &ImageElement::own_interface};

void bind_side(const char* natural_property, const dom::Name& attribute, float Size::* side) {
  const auto natural = [side](ImageElement& image) {
    return static_cast<int>(Images::state_of(image).natural_size.*side);
  };
  const auto shown = [=, &attribute](ImageElement& image) {
    View* view = View::of(image);
    if (const layout::Box* box = view == nullptr ? nullptr : view->box_of(image))
      return static_cast<int>(std::lround(box->content_box().size().*side));
    return style::count_in_attribute(image, attribute).value_or(natural(image));
  };
  js::Binder<ImageElement>(kWindow)
      .getter(natural_property, natural)
      .attribute(attribute.view(), shown, [&attribute](ImageElement& image, unsigned pixels) {
        image.set_attribute(attribute, std::to_string(pixels));
      });
}

// https://html.spec.whatwg.org/multipage/embedded-content.html#dom-image
js::Root<dom::Element> construct_image(std::optional<unsigned> width, std::optional<unsigned> height) {
  js::Root<dom::Element> image = dom::create_element(Window::current().document(), "img"_name);
  if (width) image->set_attribute("width"_name, std::to_string(*width));
  if (height) image->set_attribute("height"_name, std::to_string(*height));
  return image;
}

}  // namespace

void bind_images() {
  dom::define_element<ImageElement>("img"_name);
  bind_side("naturalWidth", "width"_name, &Size::width);
  bind_side("naturalHeight", "height"_name, &Size::height);
  js::Binder<ImageElement>(kWindow)
      .getter("complete", &ImageElement::is_complete)
      .getter("currentSrc",
              [](ImageElement& image) {
                const std::optional<Url> url = Images::current_url_of(image);
                return url ? url->href() : "";
              })
      .method("decode", &ImageElement::decode);
  reflect_keyword(ImageElement::own_interface, "loading", "eager lazy", "eager");
  js::Binder<ImageElement>(image_constructor, kWindow)
      .kind(js::Interface::Kind::factory)
      .constructor(construct_image);
}

}  // namespace bulkhead::web
