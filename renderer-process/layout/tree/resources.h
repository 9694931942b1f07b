// The images that layout and paint need, which the layers above load. They belong to the main thread.
#pragma once

#include <memory>
#include <string>

#include "renderer-process/display/image.h"
#include "renderer-process/dom/element.h"

namespace bulkhead::layout {

struct ImageState {
  std::shared_ptr<const display::Image> loaded;  // Null while it loads, or if it is broken.
  Size natural_size;  // In CSS pixels, which `srcset` can make fewer than the image has.
  bool is_broken = false;
};

class Resources {
 public:
  virtual ImageState image_of(const dom::Element& element) = 0;

  // Null until it has loaded. Asking starts that.
  virtual std::shared_ptr<const display::Image> image_at(const std::string& url) = 0;

  // As image_at(), and the element is laid out again when the image arrives.
  virtual std::shared_ptr<const display::Image> content_image(dom::Element& element,
                                                              const std::string& url) = 0;

 protected:
  ~Resources() = default;
};

}  // namespace bulkhead::layout
