// Whatever can be drawn on a canvas:
// https://html.spec.whatwg.org/multipage/canvas.html#image-sources-for-2d-rendering-contexts
#pragma once

#include <memory>
#include <optional>

#include "renderer-process/display/image.h"
#include "renderer-process/js/value.h"

namespace bulkhead::web {

class CanvasHost;

struct SourceImage {
  // Throws a TypeError if the value is not a CanvasImageSource.
  static void check_type(const js::Value& source);

  // Nothing if it has no pixels yet. Throws an InvalidStateError if it never will. If `target` is given, the
  // result serves only to draw on that at once.
  static std::optional<SourceImage> of(const js::Value& source, const CanvasHost* target = nullptr);

  std::shared_ptr<const display::Image> image;
  Size size;
  bool is_origin_clean = true;
};

}  // namespace bulkhead::web
