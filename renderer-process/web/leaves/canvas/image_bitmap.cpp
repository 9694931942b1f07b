#include "renderer-process/web/leaves/canvas/image_bitmap.h"

#include <cmath>

#include "renderer-process/canvas/painter.h"
#include "renderer-process/image/encoded_image.h"
#include "renderer-process/js/binder.h"
#include "renderer-process/web/leaves/canvas/bindings.h"
#include "renderer-process/web/leaves/canvas/image_data.h"
#include "renderer-process/web/leaves/canvas/image_source.h"
#include "renderer-process/web/values/data/blob.h"

namespace bulkhead::web {
namespace {

enum class Orientation { from_image, flip_y, none };
enum class Premultiplication { none, premultiply, default_ };
enum class ColorConversion { none, default_ };
enum class ResizeQuality { pixelated, low, medium, high };

constexpr auto idl_names(Orientation /*tag*/) {
  return js::names("from-image", "flipY", "none");
}
constexpr auto idl_names(Premultiplication /*tag*/) {
  return js::names("none", "premultiply", "default");
}
constexpr auto idl_names(ColorConversion /*tag*/) {
  return js::names("none", "default");
}
constexpr auto idl_names(ResizeQuality /*tag*/) {
  return js::names("pixelated", "low", "medium", "high");
}

struct BitmapOptions {
  void declare(js::Members& members) {
    members({{"imageOrientation", orientation},
             {"premultiplyAlpha", premultiplication},
             {"colorSpaceConversion", color_conversion},
             {"resizeWidth", width},
             {"resizeHeight", height},
             {"resizeQuality", quality}});
  }

  Orientation orientation = Orientation::from_image;
  std::optional<js::EnforceRange<std::uint32_t>> width;
  std::optional<js::EnforceRange<std::uint32_t>> height;
  ResizeQuality quality = ResizeQuality::low;

  // Only WebGL could tell the first's values apart, and images' colour profiles are never applied.
  Premultiplication premultiplication = Premultiplication::default_;
  ColorConversion color_conversion = ColorConversion::default_;
};

js::Exception cannot_make_bitmap(std::string_view reason) {
  return js::dom_exception("InvalidStateError", "cannot make an ImageBitmap: " + std::string(reason));
}

std::shared_ptr<const canvas::Snapshot> snapshot_or_throw(canvas::Surface& surface) {
  std::shared_ptr<const canvas::Snapshot> snapshot = surface.snapshot();
  if (!snapshot)
    throw cannot_make_bitmap(surface.failure() ? surface.failure()->message : "it has no pixels");
  return snapshot;
}

SourceImage read_source(const js::Value& source) {
  if (const auto* blob = js::as<Blob>(source.cell())) {
    const Result<std::shared_ptr<const image::EncodedImage>> file =
        image::EncodedImage::read(blob->data()->bytes);
    if (!file) throw cannot_make_bitmap(file.error().message);
    return {*file, (*file)->natural_size()};
  }
  if (const auto* data = js::as<ImageData>(source.cell())) {
    canvas::Surface surface(data->width(), data->height(), {.color_space = data->color_space()});
    surface.write(surface.bounds(), surface.bounds(), data->color_space(), data->bytes());
    const std::shared_ptr<const canvas::Snapshot> snapshot = snapshot_or_throw(surface);
    return {snapshot, snapshot->natural_size()};
  }
  const std::optional<SourceImage> found = SourceImage::of(source);
  if (!found) throw cannot_make_bitmap("the image has not loaded");
  return *found;
}

// https://html.spec.whatwg.org/multipage/imagebitmap-and-animations.html#cropped-to-the-source-rectangle-with-formatting
std::shared_ptr<const canvas::Snapshot> crop(const SourceImage& source, const canvas::Area& part,
                                             const BitmapOptions& options) {
  const auto side = [](const auto& own, const auto& other, double own_part, double other_part) {
    const double pixels = own     ? own->value
                          : other ? std::ceil(own_part * other->value / other_part)
                                  : own_part;
    return std::min(pixels, static_cast<double>(canvas::kMostPixels));
  };
  const canvas::Area whole{0, 0, side(options.width, options.height, part.width, part.height),
                           side(options.height, options.width, part.height, part.width)};
  canvas::Surface surface(std::lround(whole.width), std::lround(whole.height),
                          {.color_space = canvas::color_space_of(*source.image)});
  canvas::DrawingState state;
  if (options.orientation == Orientation::flip_y) state.transform = {.d = -1, .f = whole.height};
  state.smooths_images = options.quality != ResizeQuality::pixelated;
  if (options.quality == ResizeQuality::medium) state.smoothing = canvas::SmoothingQuality::medium;
  if (options.quality == ResizeQuality::high) state.smoothing = canvas::SmoothingQuality::high;
  canvas::Painter(surface, state).draw_image(*source.image, source.size, part, whole);
  return snapshot_or_throw(surface);
}

js::Promise create_bitmap(GlobalScope& scope, const js::Value& value,
                          const std::optional<canvas::PixelRect>& part, const BitmapOptions& options) {
  if (js::as<Blob>(value.cell()) == nullptr && js::as<ImageData>(value.cell()) == nullptr)
    SourceImage::check_type(value);
  if (part && part->is_empty()) throw js::range_error("the rectangle has no width or no height");
  if ((options.width && options.width->value == 0) || (options.height && options.height->value == 0))
    throw cannot_make_bitmap("it would have no width or no height");

  const SourceImage source = read_source(value);
  const canvas::Area area =
      part ? canvas::Area{static_cast<double>(part->x), static_cast<double>(part->y),
                          static_cast<double>(part->width), static_cast<double>(part->height)}
           : canvas::Area{0, 0, source.size.width, source.size.height};
  const js::Root<ImageBitmap> bitmap =
      js::make<ImageBitmap>(crop(source, area, options), source.is_origin_clean);
  js::Promise promise = js::Promise::pending();
  scope.queue_task(loop::TaskSource::dom_manipulation, "createImageBitmap",
                   [promise, bitmap] { promise.resolve(bitmap.value()); });
  return promise;
}

js::CloneFields save_bitmap(const ImageBitmap& bitmap) {
  bitmap.check_can_transfer();
  const display::Bitmap& pixels = bitmap.pixels()->bitmap();
  return {std::to_string(pixels.width),
          {reinterpret_cast<const char*>(pixels.pixels.data()), pixels.pixels.size() * sizeof(std::uint32_t)},
          std::string(js::idl_name(bitmap.pixels()->color_space()))};
}

js::Root<ImageBitmap> revive_bitmap(const js::CloneFields& fields) {
  const std::int64_t height = rows_in_clone(fields);
  const auto width = static_cast<std::int64_t>(fields[1].size() / sizeof(std::uint32_t)) / height;
  const Result<std::shared_ptr<display::Bitmap>> pixels = canvas::allocate_bitmap(width, height);
  if (!pixels) throw cannot_make_bitmap(pixels.error().message);
  fields[1].copy(reinterpret_cast<char*>((*pixels)->pixels.data()), fields[1].size());
  return js::make<ImageBitmap>(std::make_shared<canvas::Snapshot>(*pixels, color_space_of_clone(fields)),
                               true);
}

}  // namespace

ImageBitmap::ImageBitmap(std::shared_ptr<const canvas::Snapshot> pixels, bool is_origin_clean)
    : pixels_(std::move(pixels)), is_origin_clean_(is_origin_clean) {
  report_allocation(pixels_->bitmap().pixels.size() * sizeof(std::uint32_t));
}

void ImageBitmap::close() {
  pixels_.reset();
  set_outside_bytes(0);
}

void ImageBitmap::check_can_transfer() const {
  if (!pixels_) throw js::dom_exception("DataCloneError", "the ImageBitmap has been closed");
  if (!is_origin_clean_)
    throw js::dom_exception("DataCloneError", "the ImageBitmap comes from another origin");
}

std::function<js::Value()> ImageBitmap::transfer() {
  auto receive = [pixels = pixels_] { return js::make<ImageBitmap>(pixels, true).value(); };
  close();
  return receive;
}

void bind_image_bitmap() {
  js::Binder<ImageBitmap>(kWeb)
      .cloneable(save_bitmap, revive_bitmap)
      .getter("width", [](ImageBitmap& self) { return self.pixels() ? self.pixels()->bitmap().width : 0; })
      .getter("height", [](ImageBitmap& self) { return self.pixels() ? self.pixels()->bitmap().height : 0; })
      .method("close", &ImageBitmap::close);
  js::Binder<GlobalScope>(0).only_in(kWeb).method(
      "createImageBitmap",
      [](GlobalScope& scope, const js::Any& source, const BitmapOptions& options) {
        return create_bitmap(scope, source, std::nullopt, options);
      },
      [](GlobalScope& scope, const js::Any& source, std::int32_t x, std::int32_t y, std::int32_t width,
         std::int32_t height, const BitmapOptions& options) {
        return create_bitmap(scope, source, canvas::PixelRect::spanning(x, y, width, height), options);
      });
}

}  // namespace bulkhead::web
