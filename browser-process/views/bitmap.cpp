#include "browser-process/views/bitmap.h"

#include <png.h>
#include <turbojpeg.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <memory>

namespace bulkhead {

Bitmap Bitmap::of_size(Size size) {
  Bitmap bitmap{static_cast<int>(std::lround(size.width)), static_cast<int>(std::lround(size.height))};
  bitmap.pixels.resize(static_cast<std::size_t>(bitmap.width) * bitmap.height);
  return bitmap;
}

Bitmap Bitmap::cropped(const Rect& rect) const {
  const Rect whole{std::round(rect.x), std::round(rect.y), std::round(rect.width), std::round(rect.height)};
  const Rect kept = whole.intersection({0, 0, static_cast<float>(width), static_cast<float>(height)});
  if (kept.is_empty() || std::isnan(kept.x + kept.y)) return {};
  Bitmap part = of_size(kept.size());
  for (std::ptrdiff_t row = 0; row < part.height; ++row) {
    const auto from = pixels.begin() + (std::lround(kept.y) + row) * width + std::lround(kept.x);
    std::copy_n(from, part.width, part.pixels.begin() + row * part.width);
  }
  return part;
}

Result<std::string> encode_png(const Bitmap& bitmap) {
  if (bitmap.pixels.empty()) return fail("a picture cannot be empty");
  std::vector<std::uint8_t> rgb(bitmap.pixels.size() * 3);
  std::uint8_t* next = rgb.data();
  for (const std::uint32_t pixel : bitmap.pixels) {
    *next++ = static_cast<std::uint8_t>(pixel >> 16);
    *next++ = static_cast<std::uint8_t>(pixel >> 8);
    *next++ = static_cast<std::uint8_t>(pixel);
  }
  png_image image{.version = PNG_IMAGE_VERSION,
                  .width = static_cast<png_uint_32>(bitmap.width),
                  .height = static_cast<png_uint_32>(bitmap.height),
                  .format = PNG_FORMAT_RGB,
                  .flags = PNG_IMAGE_FLAG_FAST};
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
  std::string encoded(size, '\0');
  if (::png_image_write_to_memory(&image, encoded.data(), &size, 0, rgb.data(), 0, nullptr) == 0)
    return fail("cannot encode a PNG: {}", image.message);
  encoded.resize(size);
  return encoded;
}

Result<std::string> encode_jpeg(const Bitmap& bitmap, int quality) {
  if (bitmap.pixels.empty()) return fail("a picture cannot be empty");
  constexpr int kPixelFormat = std::endian::native == std::endian::little ? TJPF_BGRX : TJPF_XRGB;
  const std::unique_ptr<void, decltype(&::tjDestroy)> encoder(::tjInitCompress(), ::tjDestroy);
  unsigned long size = ::tjBufSize(bitmap.width, bitmap.height, TJSAMP_420);
  std::string encoded(size, '\0');
  auto* output = reinterpret_cast<unsigned char*>(encoded.data());
  if (!encoder || ::tjCompress2(encoder.get(), reinterpret_cast<const unsigned char*>(bitmap.pixels.data()),
                                bitmap.width, 0, bitmap.height, kPixelFormat, &output, &size, TJSAMP_420,
                                quality, TJFLAG_NOREALLOC) != 0)
    return fail("cannot encode a JPEG: {}", ::tjGetErrorStr2(encoder.get()));
  encoded.resize(size);
  return encoded;
}

}  // namespace bulkhead
