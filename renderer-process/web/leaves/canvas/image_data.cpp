#include "renderer-process/web/leaves/canvas/image_data.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <utility>

#include "renderer-process/js/binder.h"
#include "renderer-process/js/typed_arrays.h"
#include "renderer-process/web/leaves/canvas/bindings.h"
#include "renderer-process/web/leaves/canvas/context_2d.h"

namespace bulkhead::web {
namespace {

using Long = js::EnforceRange<std::int32_t>;

constexpr std::int64_t kBytesPerPixel = 4;

struct ImageDataSettings {
  void declare(js::Members& members) { members({{"colorSpace", color_space}}); }

  std::optional<canvas::ColorSpace> color_space;
};

js::Exception bad_size(std::string_view reason) {
  return js::dom_exception("IndexSizeError", reason);
}

js::Root<ImageData> wrap_array(const js::Value& array, std::uint32_t width,
                               std::optional<std::uint32_t> height, const ImageDataSettings& settings) {
  const auto bytes = static_cast<std::int64_t>(js::view_bytes(array).size());
  if (bytes == 0 || bytes % kBytesPerPixel != 0)
    throw js::dom_exception("InvalidStateError", "the array does not hold whole pixels");
  const std::int64_t row = width * kBytesPerPixel;
  if (row == 0 || bytes % row != 0 || (height && *height != bytes / row))
    throw bad_size("the array's length does not fit the width and the height");
  return js::make<ImageData>(array, width, bytes / row,
                             settings.color_space.value_or(canvas::ColorSpace::srgb));
}

// Its two overloads differ by a typed array's exact type, which the binder does not tell apart.
js::Root<ImageData> construct_image_data(const js::Any& first, std::uint32_t second, const js::Value& third,
                                         const js::Value& fourth) {
  if (js::array_type(first) == js::ArrayType::uint8_clamped) {
    const auto height = js::from_js<std::optional<std::uint32_t>>(third);
    return wrap_array(first, second, height, js::from_js<ImageDataSettings>(fourth));
  }
  if (!fourth.is_undefined()) throw js::type_error("the first argument is not a Uint8ClampedArray");
  const std::int64_t width = js::from_js<std::uint32_t>(first);
  const auto settings = js::from_js<ImageDataSettings>(third);
  if (width > canvas::kMostPixels || width * second > canvas::kMostPixels)
    throw bad_size(fmt::format("an ImageData may have {} pixels", canvas::kMostPixels));
  return ImageData::create(width, second, settings.color_space.value_or(canvas::ColorSpace::srgb));
}

js::Root<ImageData> blank_image_data(Context2d& context, Long width, Long height,
                                     const ImageDataSettings& settings) {
  const canvas::PixelRect area = canvas::PixelRect::spanning(0, 0, width.value, height.value);
  return ImageData::create(area.width, area.height,
                           settings.color_space.value_or(context.settings().color_space));
}

js::Root<ImageData> get_image_data(Context2d& context, Long x, Long y, Long width, Long height,
                                   const ImageDataSettings& settings) {
  if (width.value != 0 && height.value != 0) context.host().check_origin_clean();
  js::Root<ImageData> data = blank_image_data(context, width, height, settings);
  context.host().surface().read(canvas::PixelRect::spanning(x.value, y.value, width.value, height.value),
                                data->color_space(), data->bytes());
  return data;
}

void put_image_data(Context2d& context, ImageData& data, Long x, Long y, canvas::PixelRect dirty) {
  dirty.x += x.value;
  dirty.y += y.value;
  context.host().surface().write({x.value, y.value, data.width(), data.height()}, dirty, data.color_space(),
                                 data.bytes());
  context.host().did_draw();
}

js::CloneFields save_image_data(const ImageData& data) {
  const std::span<const std::uint8_t> bytes = data.bytes();
  return {std::to_string(data.width()),
          {bytes.begin(), bytes.end()},
          std::string(js::idl_name(data.color_space()))};
}

js::Root<ImageData> revive_image_data(const js::CloneFields& fields) {
  const std::int64_t height = rows_in_clone(fields);
  js::Root<ImageData> data =
      ImageData::create(static_cast<std::int64_t>(fields[1].size()) / kBytesPerPixel / height, height,
                        color_space_of_clone(fields));
  std::ranges::copy(fields[1], data->bytes().begin());
  return data;
}

}  // namespace

js::Root<ImageData> ImageData::create(std::int64_t width, std::int64_t height, canvas::ColorSpace space) {
  if (width == 0 || height == 0) throw bad_size("the width or the height is zero");
  if (width * height > canvas::kMostPixels)
    throw js::range_error(fmt::format("an ImageData may have {} pixels", canvas::kMostPixels));
  const auto length = static_cast<std::size_t>(width * height * kBytesPerPixel);
  return js::make<ImageData>(js::make_typed_array(js::ArrayType::uint8_clamped, length), width, height,
                             space);
}

std::span<std::uint8_t> ImageData::bytes() const {
  const std::span<std::uint8_t> all = js::view_bytes(array());
  if (std::cmp_not_equal(all.size(), width_ * height_ * kBytesPerPixel))
    throw js::dom_exception("InvalidStateError", "the ImageData's buffer is detached");
  return all;
}

std::int64_t rows_in_clone(const js::CloneFields& fields) {
  std::uint32_t width = 0;
  std::from_chars(fields[0].data(), fields[0].data() + fields[0].size(), width);
  const auto bytes = static_cast<std::int64_t>(fields[1].size());
  if (width == 0 || bytes == 0 || bytes % (width * kBytesPerPixel) != 0)
    throw js::dom_exception("DataCloneError", "the message is malformed");
  return bytes / (width * kBytesPerPixel);
}

canvas::ColorSpace color_space_of_clone(const js::CloneFields& fields) {
  using enum canvas::ColorSpace;
  return fields[2] == js::idl_name(display_p3) ? display_p3 : srgb;
}

void bind_image_data() {
  js::Binder<ImageData>(kWeb)
      .constructor(construct_image_data)
      .cloneable(save_image_data, revive_image_data)
      .getter("width", &ImageData::width)
      .getter("height", &ImageData::height)
      .getter("data", &ImageData::array)
      .getter("colorSpace", &ImageData::color_space);
  js::Binder<Context2d>(0)
      .method("createImageData", blank_image_data,
              [](Context2d& /*context*/, ImageData& like) {
                return ImageData::create(like.width(), like.height(), like.color_space());
              })
      .method("getImageData", get_image_data)
      .method(
          "putImageData",
          [](Context2d& context, ImageData& data, Long x, Long y) {
            put_image_data(context, data, x, y, {0, 0, data.width(), data.height()});
          },
          [](Context2d& context, ImageData& data, Long x, Long y, Long left, Long top, Long width,
             Long height) {
            put_image_data(context, data, x, y,
                           canvas::PixelRect::spanning(left.value, top.value, width.value, height.value));
          });
}

}  // namespace bulkhead::web
