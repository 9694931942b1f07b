// JPEG, through libjpeg-turbo, which can decode at a half, a quarter or an eighth of the size.

#include <turbojpeg.h>

#include <algorithm>
#include <memory>

#include "renderer-process/image/codec.h"
#include "renderer-process/image/pixels.h"

namespace bulkhead::image {
namespace {

constexpr int kMostJpegHalvings = 3;

class JpegReader {
 public:
  explicit JpegReader(std::string_view bytes) {
    int subsampling = 0;
    const int status = tjDecompressHeader3(handle(), data_of(bytes), bytes.size(), &width, &height,
                                           &subsampling, &color_space);
    // After a warning, as for a file that was cut short, there is still a picture.
    has_header = status == 0 || tjGetErrorCode(handle()) != TJERR_FATAL;
  }

  tjhandle handle() const { return handle_.get(); }

  bool has_header = false;
  int width = 0;
  int height = 0;
  int color_space = 0;

 private:
  std::unique_ptr<void, decltype(&tjDestroy)> handle_{tjInitDecompress(), tjDestroy};
};

// EXIF data is a TIFF file, whose first directory is a count and then entries of twelve bytes.
int orientation_in_exif(std::string_view tiff) {
  constexpr std::uint32_t kOrientationTag = 0x112;
  const auto number = [&](std::size_t offset, std::size_t size) {
    return number_at(tiff, offset, size, tiff.starts_with("MM"));
  };
  const std::size_t directory = number(4, 4);
  for (std::size_t i = 0; i < number(directory, 2); ++i) {
    const std::size_t entry = directory + 2 + 12 * i;
    const std::uint32_t value = number(entry + 8, 2);
    if (number(entry, 2) == kOrientationTag && value >= 1 && value <= 8) return static_cast<int>(value);
  }
  return 1;
}

// The file is a series of segments, each a marker, a length and its data.
int orientation_of_jpeg(std::string_view bytes) {
  constexpr std::uint32_t kApplication1 = 0xffe1;
  constexpr std::uint32_t kStartOfScan = 0xffda;
  constexpr std::string_view kExif("Exif\0\0", 6);
  for (std::size_t at = 2; at + 4 < bytes.size() && bytes[at] == '\xff';) {
    const std::uint32_t marker = number_at(bytes, at, 2, true);
    const std::size_t length = number_at(bytes, at + 2, 2, true);
    if (marker == kStartOfScan || length < 2) break;
    const std::string_view data = bytes.substr(at + 4, length - 2);
    if (marker == kApplication1 && data.starts_with(kExif))
      return orientation_in_exif(data.substr(kExif.size()));
    at += 2 + length;
  }
  return 1;
}

Result<Header> read_jpeg_header(std::string_view bytes) {
  const JpegReader reader(bytes);
  if (!reader.has_header) return fail("bad JPEG: {}", tjGetErrorStr2(reader.handle()));
  return Header{reader.width, reader.height, orientation_of_jpeg(bytes)};
}

// The inks are stored inverted, as Adobe's programs write them.
void convert_inks_to_light(display::Bitmap& bitmap) {
  for (std::uint32_t& pixel : bitmap.pixels) {
    const auto light = [&](int ink) { return ((pixel >> 8 * ink) & 0xff) * (pixel >> 24) / 255; };
    pixel = 0xff000000 | light(0) << 16 | light(1) << 8 | light(2);
  }
}

display::Bitmap decode_jpeg(std::string_view bytes, const Header& header, int halvings) {
  halvings = std::min(halvings, kMostJpegHalvings);
  display::Bitmap bitmap =
      transparent_bitmap(halved(header.width, halvings), halved(header.height, halvings));
  const JpegReader reader(bytes);
  const bool is_in_inks = reader.color_space == TJCS_CMYK || reader.color_space == TJCS_YCCK;
  tjDecompress2(reader.handle(), data_of(bytes), bytes.size(), bytes_of(bitmap), bitmap.width,
                bitmap.width * 4, bitmap.height, is_in_inks ? TJPF_CMYK : TJPF_BGRA, TJFLAG_LIMITSCANS);
  if (is_in_inks) convert_inks_to_light(bitmap);
  return bitmap;
}

}  // namespace

const Codec kJpeg{read_jpeg_header, decode_jpeg};

}  // namespace bulkhead::image
