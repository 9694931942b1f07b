#include "renderer-process/image/encoded_image.h"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <new>

#include "common/trace.h"
#include "renderer-process/image/decoded_cache.h"
#include "renderer-process/image/pixels.h"

namespace bulkhead::image {
namespace {

// 128 MiB. A larger image is drawn from a smaller copy, even at its natural size.
constexpr std::int64_t kMostDecodedPixels = std::int64_t{1} << 25;

std::atomic<std::size_t> encoded_bytes = 0;

const Codec* codec_for(std::string_view bytes) {
  if (bytes.starts_with("\x89PNG")) return &kPng;
  if (bytes.starts_with("\xff\xd8\xff")) return &kJpeg;
  if (bytes.starts_with("GIF8")) return &kGif;
  if (bytes.starts_with("RIFF")) return &kWebp;
  if (bytes.starts_with("BM")) return &kBmp;
  const bool is_icon_or_cursor = number_at(bytes, 0, 4) == 0x10000 || number_at(bytes, 0, 4) == 0x20000;
  return is_icon_or_cursor ? &kIco : nullptr;
}

}  // namespace

Result<std::shared_ptr<const EncodedImage>> EncodedImage::read(std::string_view bytes) {
  const Codec* codec = codec_for(bytes);
  if (codec == nullptr) return fail("it is not a PNG, JPEG, GIF, WebP, BMP or ICO image");
  const Result<Header> header = codec->read_header(bytes);
  if (!header) return header.error();

  const auto [shorter, longer] = std::minmax(header->width, header->height);
  if (shorter <= 0 || longer > kLongestSide || shorter * longer > kMostPixels) {
    return fail("the image is {}x{}, and the limits are {} a side and {} pixels", header->width,
                header->height, kLongestSide, kMostPixels);
  }
  return std::make_shared<const EncodedImage>(bytes, codec, *header);
}

std::size_t EncodedImage::total_bytes() {
  return encoded_bytes;
}

EncodedImage::EncodedImage(std::string_view bytes, const Codec* codec, const Header& header)
    : bytes_(bytes), codec_(codec), header_(header) {
  encoded_bytes += bytes_.size();
}

EncodedImage::~EncodedImage() {
  encoded_bytes -= bytes_.size();
  DecodedCache::of_process().forget(*this);
}

Size EncodedImage::natural_size() const {
  const Size stored{static_cast<float>(header_.width), static_cast<float>(header_.height)};
  return is_sideways(header_.orientation) ? Size{stored.height, stored.width} : stored;
}

// Only halves are decoded, so an image that grows or shrinks a little is not decoded again.
int EncodedImage::halvings_for(Size drawn) const {
  const Size natural = natural_size();
  const auto is_enough = [&](int halvings) {
    return std::ldexp(natural.width, -halvings) >= std::max(drawn.width, 1.0F) &&
           std::ldexp(natural.height, -halvings) >= std::max(drawn.height, 1.0F);
  };
  int halvings = 0;
  while (is_enough(halvings + 1) ||
         halved(header_.width, halvings) * halved(header_.height, halvings) > kMostDecodedPixels) {
    ++halvings;
  }
  return halvings;
}

display::Bitmap EncodedImage::decode(int halvings) const {
  const trace::Span span("rendering", "decode an image");
  display::Bitmap bitmap = codec_->decode(bytes_, header_, halvings);
  while (bitmap.width > halved(header_.width, halvings) || bitmap.height > halved(header_.height, halvings)) {
    bitmap = halved(bitmap);
  }
  return oriented(std::move(bitmap), header_.orientation);
}

std::shared_ptr<const display::Bitmap> EncodedImage::pixels_for(Size drawn) const try {
  const int halvings = halvings_for(drawn);
  DecodedCache& cache = DecodedCache::of_process();
  const std::scoped_lock lock(decoding_);
  std::shared_ptr<const display::Bitmap> bitmap = cache.find(*this, halvings);
  if (!bitmap) {
    display::Bitmap decoded = decode(halvings);
    convert(decoded, color_space(), ColorSpace::srgb);
    bitmap = std::make_shared<const display::Bitmap>(std::move(decoded));
    cache.add(*this, halvings, bitmap);
  }
  return bitmap;
} catch (const std::bad_alloc&) {
  // The page has used up the renderer's memory. The rest of the tile can still be drawn.
  return nullptr;
}

std::shared_ptr<const display::Bitmap> EncodedImage::unconverted_pixels_for(Size drawn) const try {
  return std::make_shared<const display::Bitmap>(decode(halvings_for(drawn)));
} catch (const std::bad_alloc&) {
  return nullptr;
}

}  // namespace bulkhead::image
