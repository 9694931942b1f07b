// PNG, through libpng. An animated one gives its default image.

#include <png.h>

#include "renderer-process/image/codec.h"
#include "renderer-process/image/pixels.h"

namespace bulkhead::image {
namespace {

class PngReader {
 public:
  explicit PngReader(std::string_view bytes)
      : has_header(png_image_begin_read_from_memory(&png, bytes.data(), bytes.size()) != 0) {}
  PngReader(const PngReader&) = delete;
  ~PngReader() { png_image_free(&png); }

  png_image png{.version = PNG_IMAGE_VERSION};
  const bool has_header;
};

Result<Header> read_png_header(std::string_view bytes) {
  const PngReader reader(bytes);
  if (!reader.has_header) return fail("bad PNG: {}", reader.png.message);
  const bool is_wide = bytes.substr(0, bytes.find("IDAT")).find(kDisplayP3Chunk) != std::string_view::npos;
  return Header{.width = reader.png.width,
                .height = reader.png.height,
                .color_space = is_wide ? ColorSpace::display_p3 : ColorSpace::srgb};
}

display::Bitmap decode_png(std::string_view bytes, const Header& header, int /*halvings*/) {
  display::Bitmap bitmap = transparent_bitmap(header.width, header.height);
  PngReader reader(bytes);
  reader.png.format = PNG_FORMAT_BGRA;
  reader.png.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
  if (reader.has_header) png_image_finish_read(&reader.png, nullptr, bytes_of(bitmap), 0, nullptr);
  premultiply(bitmap);
  return bitmap;
}

}  // namespace

const Codec kPng{read_png_header, decode_png};

}  // namespace bulkhead::image
