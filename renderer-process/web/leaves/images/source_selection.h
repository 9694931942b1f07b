// Which file an <img> shows, from its `src`, `srcset` and `sizes`, and the <source> elements of its
// <picture>. https://html.spec.whatwg.org/multipage/images.html#selecting-an-image-source. Main thread.
#pragma once

#include "renderer-process/web/page/rendering/images.h"

namespace bulkhead::web {

// Whether the choice can depend on the viewport.
bool uses_srcset_or_picture(const dom::Element& image);

ImageSource select_image_source(const dom::Element& image, View& view);

}  // namespace bulkhead::web
