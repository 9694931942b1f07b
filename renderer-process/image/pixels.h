// What is done to pixels between a decoder and the screen. Any thread.
#pragma once

#include <bit>
#include <cstdint>

#include "renderer-process/display/image.h"

namespace bulkhead::image {

static_assert(std::endian::native == std::endian::little,
              "the libraries are asked for bytes in the order BGRA");

display::Bitmap transparent_bitmap(std::int64_t width, std::int64_t height);

inline std::uint8_t* bytes_of(display::Bitmap& bitmap) {
  return reinterpret_cast<std::uint8_t*>(bitmap.pixels.data());
}

void premultiply(display::Bitmap& bitmap);

// A side after it has been halved so many times. An odd one rounds up.
constexpr std::int64_t halved(std::int64_t side, int times) {
  return ((side - 1) >> times) + 1;
}

// Each pixel is the mean of four.
display::Bitmap halved(const display::Bitmap& bitmap);

// EXIF's orientations 5 to 8 are the ones that exchange width and height.
constexpr bool is_sideways(int orientation) {
  return orientation >= 5;
}

display::Bitmap oriented(display::Bitmap bitmap, int orientation);

}  // namespace bulkhead::image
