#include "renderer-process/web/leaves/canvas/image_source.h"

#include "renderer-process/web/leaves/canvas/canvas_host.h"
#include "renderer-process/web/leaves/canvas/image_bitmap.h"
#include "renderer-process/web/leaves/images/image_element.h"
#include "renderer-process/web/leaves/images/source_selection.h"
#include "renderer-process/web/page/rendering/images.h"

namespace bulkhead::web {
namespace {

js::Exception unusable(std::string_view reason) {
  return js::dom_exception("InvalidStateError", reason);
}

std::optional<SourceImage> image_of_element(const dom::Element& element) {
  // It may still show its last image, but that no longer counts.
  if (const auto* image = js::as<ImageElement>(&element)) {
    const bool has_source = !image->attribute_or_empty("src"_name).empty() || uses_srcset_or_picture(*image);
    if (!has_source || !image->is_complete()) return std::nullopt;
  }
  const layout::ImageState state = Images::state_of(element);
  if (state.is_broken && Images::source_of(element).url) throw unusable("the image failed to load");
  if (!state.loaded || Rect::at({}, state.natural_size).is_empty()) return std::nullopt;
  const std::shared_ptr<const display::Image> laid_out = state.loaded->laid_out_in(state.natural_size);
  return SourceImage{laid_out ? laid_out : state.loaded, state.natural_size,
                     !Images::is_cross_origin(element)};
}

}  // namespace

void SourceImage::check_type(const js::Value& source) {
  js::Cell* cell = source.cell();
  const auto* element = js::as<dom::Element>(cell);
  const bool is_image_element =
      element != nullptr &&
      (element->is_html("img"_name) || element->is_svg("image"_name) || element->is_html("video"_name));
  if (!is_image_element && js::as<ImageBitmap>(cell) == nullptr && dynamic_cast<CanvasHost*>(cell) == nullptr)
    throw js::type_error("the argument is not an image, a canvas or an ImageBitmap");
}

std::optional<SourceImage> SourceImage::of(const js::Value& source, const CanvasHost* target) {
  check_type(source);
  if (const auto* bitmap = js::as<ImageBitmap>(source.cell())) {
    if (!bitmap->pixels()) throw unusable("the ImageBitmap has been closed");
    return SourceImage{bitmap->pixels(), bitmap->pixels()->natural_size(), bitmap->is_origin_clean()};
  }
  auto* host = dynamic_cast<CanvasHost*>(source.cell());
  if (host == nullptr) return image_of_element(*js::as<dom::Element>(source.cell()));
  if (host->surface().bounds().is_empty()) throw unusable("the canvas has no width or no height");
  const std::shared_ptr<const display::Image> image =
      host->current_image(target == nullptr || target == host);
  if (!image) return std::nullopt;
  return SourceImage{image, image->natural_size(), host->is_origin_clean()};
}

}  // namespace bulkhead::web
