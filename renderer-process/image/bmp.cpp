// BMP, and ICO, whose entries are each a PNG or the body of a BMP. Run-length coding is refused.

#include <algorithm>
#include <array>
#include <cstdlib>

#include "renderer-process/image/codec.h"
#include "renderer-process/image/pixels.h"

namespace bulkhead::image {
namespace {

constexpr std::size_t kBmpFileHeaderSize = 14;

// A "device-independent bitmap": a header, a palette or the channels' masks, and padded rows.
struct Dib {
  // In an icon, the height also counts the rows of a mask of transparent pixels, which follow.
  static Result<Dib> read(std::string_view bytes, bool is_icon) {
    constexpr std::uint32_t kPlain = 0;
    constexpr std::uint32_t kBitFields = 3;
    const std::size_t header_size = number_at(bytes, 0, 4);
    if (header_size < 40 || header_size > bytes.size()) return fail("bad BMP header");
    const std::int64_t height = static_cast<std::int32_t>(number_at(bytes, 8, 4));
    Dib dib{
        .header = {static_cast<std::int32_t>(number_at(bytes, 4, 4)), std::abs(height) / (is_icon ? 2 : 1)},
        .is_top_down = height < 0,
        .bits = number_at(bytes, 14, 2),
        .palette = bytes.substr(header_size)};
    const std::uint32_t coding = number_at(bytes, 16, 4);
    if (coding != kPlain && coding != kBitFields) return fail("the BMP is compressed");
    if (std::ranges::count(std::array{1U, 4U, 8U, 16U, 24U, 32U}, dib.bits) == 0)
      return fail("the BMP has {} bits a pixel", dib.bits);

    if (coding == kBitFields) {
      dib.masks = {number_at(bytes, 48, 4), number_at(bytes, 44, 4), number_at(bytes, 40, 4),
                   header_size >= 56 ? number_at(bytes, 52, 4) : 0};
    } else if (dib.bits == 16) {
      dib.masks = {0x1f, 0x3e0, 0x7c00, 0};
    } else if (is_icon && dib.bits == 32) {
      dib.masks[3] = 0xff000000;
    }
    const std::size_t colors = number_at(bytes, 32, 4);
    dib.rows_offset = header_size + 4 * (colors == 0 && dib.bits <= 8 ? std::size_t{1} << dib.bits : colors);
    return dib;
  }

  std::size_t row_size(std::size_t pixel_bits) const { return (header.width * pixel_bits + 31) / 32 * 4; }

  // Where the pixels are narrower than a byte, the leftmost is in its highest bits.
  std::uint32_t value_at(std::string_view rows, std::size_t pixel_bits, std::size_t x, std::size_t y) const {
    const std::size_t offset =
        (is_top_down ? y : header.height - 1 - y) * row_size(pixel_bits) + x * pixel_bits / 8;
    if (pixel_bits >= 8) return number_at(rows, offset, pixel_bits / 8);
    return number_at(rows, offset, 1) >> (8 - pixel_bits - x * pixel_bits % 8) & ((1U << pixel_bits) - 1);
  }

  std::uint32_t color_of(std::uint32_t value) const {
    if (bits <= 8) return 0xff000000 | number_at(palette, std::size_t{4} * value, 3);
    std::uint32_t color = masks[3] == 0 ? 0xff000000 : 0;
    for (std::size_t channel = 0; channel < masks.size(); ++channel) {
      if (masks[channel] != 0)
        color |= (std::uint64_t{255} * (value & masks[channel]) / masks[channel]) << 8 * channel;
    }
    return color;
  }

  display::Bitmap decode(std::string_view rows, std::string_view transparency_mask) const {
    display::Bitmap bitmap = transparent_bitmap(header.width, header.height);
    std::uint32_t* pixel = bitmap.pixels.data();
    for (int y = 0; y < bitmap.height; ++y) {
      for (int x = 0; x < bitmap.width; ++x) {
        *pixel++ = value_at(transparency_mask, 1, x, y) != 0 ? 0 : color_of(value_at(rows, bits, x, y));
      }
    }
    premultiply(bitmap);
    return bitmap;
  }

  Header header;
  bool is_top_down = false;
  std::uint32_t bits = 0;
  std::string_view palette;
  std::array<std::uint32_t, 4> masks{0xff, 0xff00, 0xff0000, 0};  // Blue, green, red, alpha.
  std::size_t rows_offset = 0;                                    // For an icon. A BMP file gives its own.
};

std::string_view rest_from(std::string_view bytes, std::size_t offset) {
  return bytes.substr(std::min(offset, bytes.size()));
}

Result<Header> header_of_dib(std::string_view bytes, bool is_icon) {
  const Result<Dib> dib = Dib::read(bytes, is_icon);
  if (!dib) return dib.error();
  return dib->header;
}

Result<Header> read_bmp_header(std::string_view bytes) {
  return header_of_dib(rest_from(bytes, kBmpFileHeaderSize), false);
}

display::Bitmap decode_bmp(std::string_view bytes, const Header& /*header*/, int /*halvings*/) {
  return Dib::read(rest_from(bytes, kBmpFileHeaderSize), false)
      ->decode(rest_from(bytes, number_at(bytes, 10, 4)), {});
}

// The widest of the images in an icon file, and of those the one with the most colours.
std::string_view best_icon(std::string_view bytes) {
  std::pair<std::uint32_t, std::uint32_t> best_quality;
  std::string_view best;
  for (std::size_t i = 0; i < number_at(bytes, 4, 2); ++i) {
    const std::size_t entry = 6 + 16 * i;
    const std::uint32_t width = number_at(bytes, entry, 1);
    const std::pair quality{width == 0 ? 256 : width, number_at(bytes, entry + 6, 2)};
    if (entry >= bytes.size() || quality <= best_quality) continue;
    best_quality = quality;
    best = rest_from(bytes, number_at(bytes, entry + 12, 4));
  }
  return best;
}

Result<Header> read_ico_header(std::string_view bytes) {
  const std::string_view icon = best_icon(bytes);
  return icon.starts_with("\x89PNG") ? kPng.read_header(icon) : header_of_dib(icon, true);
}

display::Bitmap decode_ico(std::string_view bytes, const Header& header, int halvings) {
  const std::string_view icon = best_icon(bytes);
  if (icon.starts_with("\x89PNG")) return kPng.decode(icon, header, halvings);
  const Dib dib = *Dib::read(icon, true);
  const std::string_view rows = rest_from(icon, dib.rows_offset);
  const bool has_alpha = dib.masks[3] != 0;
  return dib.decode(rows, has_alpha ? "" : rest_from(rows, dib.row_size(dib.bits) * header.height));
}

}  // namespace

const Codec kBmp{read_bmp_header, decode_bmp};
const Codec kIco{read_ico_header, decode_ico};

}  // namespace bulkhead::image
