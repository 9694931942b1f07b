#include "renderer-process/image/encoder.h"

#include <png.h>
#include <turbojpeg.h>
#include <webp/encode.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <vector>

#include "common/text.h"

namespace bulkhead::image {
namespace {

// As in Chromium.
constexpr double kUsualJpegQuality = 0.92;
constexpr double kUsualWebpQuality = 0.8;

constexpr int kBytesPerPixel = 4;

std::vector<std::uint8_t> unpremultiplied_bytes(const display::Bitmap& bitmap) {
  std::vector<std::uint8_t> bytes;
  bytes.reserve(bitmap.pixels.size() * kBytesPerPixel);
  for (const std::uint32_t pixel : bitmap.pixels) {
    const Rgba color = unpremultiplied(pixel);
    bytes.insert(bytes.end(), color.begin(), color.end());
  }
  return bytes;
}

Result<ImageFile> encode_png(const display::Bitmap& bitmap, ColorSpace space) {
  constexpr std::size_t kEndOfHeaderChunk = 33;
  png_image png{.version = PNG_IMAGE_VERSION,
                .width = static_cast<png_uint_32>(bitmap.width),
                .height = static_cast<png_uint_32>(bitmap.height),
                .format = PNG_FORMAT_RGBA,
                .flags = PNG_IMAGE_FLAG_FAST};
  if (space != ColorSpace::srgb) png.flags |= PNG_IMAGE_FLAG_COLORSPACE_NOT_sRGB;
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
  std::string bytes(size, '\0');
  if (png_image_write_to_memory(&png, bytes.data(), &size, 0, unpremultiplied_bytes(bitmap).data(), 0,
                                nullptr) == 0)
    return fail("cannot make a PNG: {}", png.message);
  if (space == ColorSpace::display_p3) {
    bytes.insert(kEndOfHeaderChunk, kDisplayP3Chunk);
    size += kDisplayP3Chunk.size();
  }
  return ImageFile{bytes.substr(0, size), "image/png"};
}

// Premultiplied pixels are already on black, as a format without alpha needs.
Result<ImageFile> encode_jpeg(const display::Bitmap& bitmap, double quality) {
  const std::unique_ptr<void, decltype(&tjDestroy)> compressor(tjInitCompress(), tjDestroy);
  unsigned char* bytes = nullptr;
  unsigned long size = 0;
  const int percent = std::max(static_cast<int>(std::lround(quality * 100)), 1);
  const int status = tjCompress2(
      compressor.get(), reinterpret_cast<const unsigned char*>(bitmap.pixels.data()), bitmap.width, 0,
      bitmap.height, TJPF_BGRX, &bytes, &size, percent == 100 ? TJSAMP_444 : TJSAMP_420, percent, 0);
  const std::unique_ptr<unsigned char, decltype(&tjFree)> owned(bytes, tjFree);
  if (status != 0) return fail("cannot make a JPEG: {}", tjGetErrorStr2(compressor.get()));
  return ImageFile{{bytes, bytes + size}, "image/jpeg"};
}

Result<ImageFile> encode_webp(const display::Bitmap& bitmap, double quality) {
  const std::vector<std::uint8_t> pixels = unpremultiplied_bytes(bitmap);
  const int stride = bitmap.width * kBytesPerPixel;
  std::uint8_t* bytes = nullptr;
  const std::size_t size =
      quality == 1 ? WebPEncodeLosslessRGBA(pixels.data(), bitmap.width, bitmap.height, stride, &bytes)
                   : WebPEncodeRGBA(pixels.data(), bitmap.width, bitmap.height, stride,
                                    static_cast<float>(quality * 100), &bytes);
  const std::unique_ptr<void, decltype(&WebPFree)> owned(bytes, WebPFree);
  if (size == 0) return fail("cannot make a WebP, whose sides are at most {} pixels", WEBP_MAX_DIMENSION);
  return ImageFile{{bytes, bytes + size}, "image/webp"};
}

}  // namespace

Result<ImageFile> encode(const display::Bitmap& bitmap, ColorSpace space, std::string_view type,
                         std::optional<double> quality) {
  const bool is_jpeg = equals_ignoring_case(type, "image/jpeg");
  if (!is_jpeg && !equals_ignoring_case(type, "image/webp")) return encode_png(bitmap, space);
  if (space != ColorSpace::srgb) {
    display::Bitmap narrowed = bitmap;
    convert(narrowed, space, ColorSpace::srgb);
    return encode(narrowed, ColorSpace::srgb, type, quality);
  }
  if (quality && !(*quality >= 0 && *quality <= 1)) quality.reset();
  return is_jpeg ? encode_jpeg(bitmap, quality.value_or(kUsualJpegQuality))
                 : encode_webp(bitmap, quality.value_or(kUsualWebpQuality));
}

}  // namespace bulkhead::image
