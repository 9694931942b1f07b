#include "tests/pixels/picture.h"

#include <arpa/inet.h>
#include <png.h>

#include <array>
#include <cstring>

#include "common/file.h"
#include "tests/support/must.h"
#include "tests/support/runner/catch.h"

namespace bulkhead::test {

Picture Picture::from_png(const std::filesystem::path& file) {
  png_image image{.version = PNG_IMAGE_VERSION};
  REQUIRE(::png_image_begin_read_from_file(&image, file.c_str()) != 0);
  image.format = PNG_FORMAT_BGRA;
  Picture picture{static_cast<int>(image.width), static_cast<int>(image.height)};
  picture.pixels.resize(std::size_t{image.width} * image.height);
  REQUIRE(::png_image_finish_read(&image, nullptr, picture.pixels.data(), 0, nullptr) != 0);
  return picture;
}

// The header is big-endian words, of which the fifth and sixth are the size. The pixels end the file.
Picture Picture::from_xwd(const std::filesystem::path& file) {
  const std::string bytes = must(read_file(file));
  std::array<std::uint32_t, 6> header{};
  std::memcpy(header.data(), bytes.data(), sizeof header);
  Picture picture{static_cast<int>(ntohl(header[4])), static_cast<int>(ntohl(header[5]))};
  picture.pixels.resize(static_cast<std::size_t>(picture.width) * picture.height);
  const std::size_t size = picture.pixels.size() * sizeof(std::uint32_t);
  std::memcpy(picture.pixels.data(), bytes.data() + bytes.size() - size, size);
  return picture;
}

Rect Picture::bounds_of(std::uint32_t rgb, int from_row) const {
  Rect bounds;
  for (int y = from_row; y < height; ++y) {
    const std::uint32_t* row = &pixels[static_cast<std::size_t>(y) * width];
    int first = 0;
    int end = width;
    while (first < end && (row[first] & kWhite) != rgb)
      ++first;
    while (first < end && (row[end - 1] & kWhite) != rgb)
      --end;
    bounds =
        bounds.united({static_cast<float>(first), static_cast<float>(y), static_cast<float>(end - first), 1});
  }
  return bounds;
}

}  // namespace bulkhead::test
