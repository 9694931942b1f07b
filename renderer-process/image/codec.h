// What each image format provides. Its input is untrusted, so it runs only inside the sandbox. Any thread.
#pragma once

#include <cstdint>
#include <string_view>

#include "common/result.h"
#include "renderer-process/display/image.h"
#include "renderer-process/image/color_space.h"

namespace bulkhead::image {

struct Header {
  std::int64_t width = 0;  // As stored, before `orientation` turns it.
  std::int64_t height = 0;
  int orientation = 1;  // In EXIF's numbering.
  ColorSpace color_space = ColorSpace::srgb;
};

struct Codec {
  Result<Header> (*read_header)(std::string_view bytes);

  // `header` is what read_header() gave, and is within the limits. A damaged file gives as much as could be
  // read. A format that can decode at a smaller size halves both sides, up to `halvings` times.
  display::Bitmap (*decode)(std::string_view bytes, const Header& header, int halvings);
};

extern const Codec kBmp;
extern const Codec kGif;
extern const Codec kIco;
extern const Codec kJpeg;
extern const Codec kPng;
extern const Codec kWebp;

inline const std::uint8_t* data_of(std::string_view bytes) {
  return reinterpret_cast<const std::uint8_t*>(bytes.data());
}

// The unsigned number in `size` bytes at `offset`. Bytes past the end count as zero.
inline std::uint32_t number_at(std::string_view bytes, std::size_t offset, std::size_t size,
                               bool is_big_endian = false) {
  std::uint32_t number = 0;
  for (std::size_t i = 0; i < size && offset + i < bytes.size(); ++i) {
    number |= std::uint32_t{data_of(bytes)[offset + i]} << 8 * (is_big_endian ? size - 1 - i : i);
  }
  return number;
}

}  // namespace bulkhead::image
