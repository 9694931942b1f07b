// An image file. Loading it reads only its header. Its pixels are decoded when a raster thread draws it, at
// about the size drawn, and are then kept for a while in decoded_cache.h. Any thread.
#pragma once

#include <memory>
#include <mutex>
#include <string>

#include "renderer-process/image/codec.h"

namespace bulkhead::image {

// The side is Cairo's limit, and the area lets through a camera's 108 megapixels. A larger image is refused
// from its header.
inline constexpr std::int64_t kLongestSide = 32'767;
inline constexpr std::int64_t kMostPixels = std::int64_t{1} << 27;

class EncodedImage final : public display::Image {
 public:
  // The first bytes tell the format:
  // https://mimesniff.spec.whatwg.org/#matching-an-image-type-pattern
  static Result<std::shared_ptr<const EncodedImage>> read(std::string_view bytes);

  // Of all the image files that this process holds.
  static std::size_t total_bytes();

  EncodedImage(std::string_view bytes, const Codec* codec, const Header& header);
  ~EncodedImage() override;

  std::size_t bytes() const override { return bytes_.size(); }
  Size natural_size() const override;
  std::shared_ptr<const display::Bitmap> pixels_for(Size drawn) const override;

  // For a canvas that can hold colours beyond sRGB. They are decoded afresh, and null if memory runs out.
  ColorSpace color_space() const { return header_.color_space; }
  std::shared_ptr<const display::Bitmap> unconverted_pixels_for(Size drawn) const;

 private:
  int halvings_for(Size drawn) const;
  display::Bitmap decode(int halvings) const;

  const std::string bytes_;
  const Codec* const codec_;
  const Header header_;
  mutable std::mutex decoding_;  // So that two raster threads do not decode it at once.
};

}  // namespace bulkhead::image
