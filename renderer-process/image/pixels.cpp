#include "renderer-process/image/pixels.h"

#include <algorithm>

namespace bulkhead::image {

using display::Bitmap;

Bitmap transparent_bitmap(std::int64_t width, std::int64_t height) {
  return {static_cast<int>(width), static_cast<int>(height), std::vector<std::uint32_t>(width * height)};
}

void premultiply(Bitmap& bitmap) {
  for (std::uint32_t& pixel : bitmap.pixels) {
    const std::uint32_t alpha = pixel >> 24;
    const auto channel = [&](int shift) { return (((pixel >> shift) & 0xff) * alpha + 127) / 255 << shift; };
    if (alpha != 0xff) pixel = alpha << 24 | channel(16) | channel(8) | channel(0);
  }
}

Bitmap halved(const Bitmap& bitmap) {
  // Two channels are summed at once, each with eight spare bits above it.
  constexpr std::uint32_t kTwoChannels = 0x00ff00ff;
  constexpr std::uint32_t kRounding = 0x00020002;
  const auto row = [&](int y) {
    return &bitmap.pixels[std::size_t{1} * std::min(y, bitmap.height - 1) * bitmap.width];
  };
  Bitmap half = transparent_bitmap(halved(bitmap.width, 1), halved(bitmap.height, 1));
  std::uint32_t* out = half.pixels.data();
  for (int y = 0; y < bitmap.height; y += 2) {
    const std::uint32_t* upper = row(y);
    const std::uint32_t* lower = row(y + 1);
    for (int left = 0; left < bitmap.width; left += 2) {
      const int right = std::min(left + 1, bitmap.width - 1);
      const auto mean = [&](int shift) {
        const std::uint32_t sum =
            (upper[left] >> shift & kTwoChannels) + (upper[right] >> shift & kTwoChannels) +
            (lower[left] >> shift & kTwoChannels) + (lower[right] >> shift & kTwoChannels);
        return ((sum + kRounding) >> 2 & kTwoChannels) << shift;
      };
      *out++ = mean(0) | mean(8);
    }
  }
  return half;
}

Bitmap oriented(Bitmap bitmap, int orientation) {
  if (orientation == 1) return bitmap;
  const bool mirrors_x = orientation == 2 || orientation == 3 || orientation == 7 || orientation == 8;
  const bool mirrors_y = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
  const bool transposes = is_sideways(orientation);
  Bitmap turned = transposes ? transparent_bitmap(bitmap.height, bitmap.width)
                             : transparent_bitmap(bitmap.width, bitmap.height);
  const std::uint32_t* pixel = bitmap.pixels.data();
  for (int y = 0; y < bitmap.height; ++y) {
    for (int x = 0; x < bitmap.width; ++x) {
      const std::size_t across = mirrors_x ? bitmap.width - 1 - x : x;
      const std::size_t down = mirrors_y ? bitmap.height - 1 - y : y;
      turned.pixels[transposes ? across * turned.width + down : down * turned.width + across] = *pixel++;
    }
  }
  return turned;
}

}  // namespace bulkhead::image
