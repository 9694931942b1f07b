#include "renderer-process/image/decoding.h"

#include <gif_lib.h>
#include <gumbo.h>
#include <png.h>
#include <turbojpeg.h>
#include <webp/decode.h>

#include <bit>
#include <cmath>
#include <cstdio>
#include <memory>

#include "common/numbers.h"
#include "common/text.h"

namespace bulkhead::image {
namespace {

using display::Bitmap;

static_assert(std::endian::native == std::endian::little,
              "the libraries are asked for bytes in the order BGRA");

const std::uint8_t* data_of(std::string_view bytes) {
  return reinterpret_cast<const std::uint8_t*>(bytes.data());
}

std::uint8_t* bytes_of(Bitmap& bitmap) {
  return reinterpret_cast<std::uint8_t*>(bitmap.pixels.data());
}

Result<Bitmap> blank_bitmap(std::size_t width, std::size_t height) {
  if (width == 0 || height == 0 || std::max(width, height) > kLongestSide || width * height > kMostPixels) {
    return fail("the image is {}x{}, and the limits are {} a side and {} pixels", width, height, kLongestSide,
                kMostPixels);
  }
  return Bitmap{static_cast<int>(width), static_cast<int>(height),
                std::vector<std::uint32_t>(width * height)};
}

void premultiply(Bitmap& bitmap) {
  for (std::uint32_t& pixel : bitmap.pixels) {
    const std::uint32_t alpha = pixel >> 24;
    const auto channel = [&](int shift) { return (((pixel >> shift) & 0xff) * alpha + 127) / 255 << shift; };
    if (alpha != 0xff) pixel = alpha << 24 | channel(16) | channel(8) | channel(0);
  }
}

Result<Bitmap> decode_png(std::string_view bytes) {
  png_image png{.version = PNG_IMAGE_VERSION};
  const std::unique_ptr<png_image, decltype(&png_image_free)> release(&png, png_image_free);
  if (png_image_begin_read_from_memory(&png, bytes.data(), bytes.size()) == 0)
    return fail("bad PNG: {}", png.message);
  Result<Bitmap> bitmap = blank_bitmap(png.width, png.height);
  if (!bitmap) return bitmap;
  png.format = PNG_FORMAT_BGRA;
  png.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
  if (png_image_finish_read(&png, nullptr, bytes_of(*bitmap), 0, nullptr) == 0)
    return fail("bad PNG: {}", png.message);
  premultiply(*bitmap);
  return bitmap;
}

Result<Bitmap> decode_jpeg(std::string_view bytes) {
  const std::unique_ptr<void, decltype(&tjDestroy)> jpeg(tjInitDecompress(), tjDestroy);
  int width = 0;
  int height = 0;
  int unused = 0;
  // After a warning, as for a file that was cut short, there is still a picture.
  const auto has_failed = [&](int status) {
    return status != 0 && tjGetErrorCode(jpeg.get()) == TJERR_FATAL;
  };
  if (has_failed(
          tjDecompressHeader3(jpeg.get(), data_of(bytes), bytes.size(), &width, &height, &unused, &unused))) {
    return fail("bad JPEG: {}", tjGetErrorStr2(jpeg.get()));
  }
  Result<Bitmap> bitmap = blank_bitmap(width, height);
  if (bitmap && has_failed(tjDecompress2(jpeg.get(), data_of(bytes), bytes.size(), bytes_of(*bitmap), width,
                                         0, height, TJPF_BGRA, TJFLAG_LIMITSCANS))) {
    return fail("bad JPEG: {}", tjGetErrorStr2(jpeg.get()));
  }
  return bitmap;
}

Result<Bitmap> decode_webp(std::string_view bytes) {
  int width = 0;
  int height = 0;
  if (WebPGetInfo(data_of(bytes), bytes.size(), &width, &height) == 0) return fail("bad WebP header");
  Result<Bitmap> bitmap = blank_bitmap(width, height);
  if (!bitmap) return bitmap;
  const std::size_t size = bitmap->pixels.size() * sizeof(std::uint32_t);
  if (WebPDecodeBGRAInto(data_of(bytes), bytes.size(), bytes_of(*bitmap), size,
                         static_cast<int>(size / height)) == nullptr) {
    return fail("the WebP is damaged or animated");
  }
  premultiply(*bitmap);
  return bitmap;
}

int read_gif_bytes(GifFileType* gif, GifByteType* buffer, int wanted) {
  auto& rest = *static_cast<std::string_view*>(gif->UserData);
  const std::size_t count = rest.copy(reinterpret_cast<char*>(buffer), wanted);
  rest.remove_prefix(count);
  return static_cast<int>(count);
}

// Reads as far as the first frame's pixels, and gives the index of its transparent colour.
std::optional<int> seek_first_frame(GifFileType* gif) {
  GraphicsControlBlock control{.TransparentColor = NO_TRANSPARENT_COLOR};
  GifRecordType record{};
  while (DGifGetRecordType(gif, &record) == GIF_OK && record == EXTENSION_RECORD_TYPE) {
    int code = 0;
    GifByteType* block = nullptr;
    if (DGifGetExtension(gif, &code, &block) != GIF_OK) return std::nullopt;
    if (code == GRAPHICS_EXT_FUNC_CODE && block != nullptr) DGifExtensionToGCB(block[0], block + 1, &control);
    while (block != nullptr) {
      if (DGifGetExtensionNext(gif, &block) != GIF_OK) return std::nullopt;
    }
  }
  const bool has_frame = record == IMAGE_DESC_RECORD_TYPE && DGifGetImageDesc(gif) == GIF_OK;
  return has_frame ? std::optional(control.TransparentColor) : std::nullopt;
}

std::vector<int> order_of_rows(const GifImageDesc& frame) {
  using Passes = std::vector<std::pair<int, int>>;
  std::vector<int> rows;
  for (const auto& [first, step] :
       frame.Interlace ? Passes{{0, 8}, {4, 8}, {2, 4}, {1, 2}} : Passes{{0, 1}}) {
    for (int row = first; row < frame.Height; row += step) {
      rows.push_back(frame.Top + row);
    }
  }
  return rows;
}

Result<Bitmap> decode_gif(std::string_view bytes) {
  int error = 0;
  const auto close = [](GifFileType* file) { DGifCloseFile(file, nullptr); };
  const std::unique_ptr<GifFileType, decltype(close)> gif(DGifOpen(&bytes, read_gif_bytes, &error));
  const std::optional<int> transparent = gif ? seek_first_frame(gif.get()) : std::nullopt;
  if (!transparent) return fail("bad GIF header");
  const GifImageDesc& frame = gif->Image;
  const ColorMapObject* colors = frame.ColorMap != nullptr ? frame.ColorMap : gif->SColorMap;
  if (colors == nullptr || frame.Width <= 0) return fail("the GIF has no colours or no pixels");
  Result<Bitmap> bitmap = blank_bitmap(std::max(gif->SWidth, frame.Left + frame.Width),
                                       std::max(gif->SHeight, frame.Top + frame.Height));
  if (!bitmap) return bitmap;

  std::vector<GifPixelType> line(frame.Width);
  for (const int row : order_of_rows(frame)) {
    if (DGifGetLine(gif.get(), line.data(), frame.Width) != GIF_OK) break;  // What came so far is shown.
    std::uint32_t* pixel = &bitmap->pixels[static_cast<std::size_t>(row) * bitmap->width + frame.Left];
    for (const GifPixelType index : line) {
      const bool is_drawn = index != *transparent && index < colors->ColorCount;
      const GifColorType color = is_drawn ? colors->Colors[index] : GifColorType();
      *pixel++ = is_drawn ? 0xff000000 | color.Red << 16 | color.Green << 8 | color.Blue : 0;
    }
  }
  return bitmap;
}

// Nothing for a percentage.
std::optional<double> svg_length(const GumboElement& svg, const char* name) {
  const GumboAttribute* attribute = gumbo_get_attribute(&svg.attributes, name);
  char* unit = nullptr;
  const double number = attribute == nullptr ? 0 : std::strtod(attribute->value, &unit);
  if (!(number > 0) || *unit == '%') return std::nullopt;
  constexpr std::pair<std::string_view, double> kUnits[] = {
      {"pt", 4.0 / 3}, {"in", 96}, {"cm", 96 / 2.54}, {"mm", 9.6 / 2.54}, {"em", 16}};
  const auto* found = std::ranges::find(kUnits, unit, [](const auto& each) { return each.first; });
  return number * (found == std::end(kUnits) ? 1 : found->second);
}

std::optional<double> svg_ratio(const GumboElement& svg) {
  const GumboAttribute* attribute = gumbo_get_attribute(&svg.attributes, "viewBox");
  const std::vector<std::string_view> numbers = split(attribute == nullptr ? "" : attribute->value, " ,\t\n");
  if (numbers.size() != 4) return std::nullopt;
  const double ratio =
      parse_number<double>(numbers[2]).value_or(0) / parse_number<double>(numbers[3]).value_or(0);
  return std::isnormal(ratio) && ratio > 0 ? std::optional(ratio) : std::nullopt;
}

}  // namespace

Result<Bitmap> blank_for_svg(std::string_view source) {
  constexpr std::size_t kLongestStartTag = 4096;
  constexpr Size kDefaultSize{300, 150};
  const std::string_view tag = source.substr(std::min(source.find("<svg"), source.size()), kLongestStartTag);
  const auto destroy = [](GumboOutput* output) { gumbo_destroy_output(&kGumboDefaultOptions, output); };
  const std::unique_ptr<GumboOutput, decltype(destroy)> page(
      gumbo_parse_with_options(&kGumboDefaultOptions, tag.data(), tag.size()));
  const GumboVector& in_body =
      static_cast<GumboNode*>(page->root->v.element.children.data[1])->v.element.children;
  const auto* svg = in_body.length == 0 ? nullptr : static_cast<GumboNode*>(in_body.data[0]);
  if (svg == nullptr || svg->type != GUMBO_NODE_ELEMENT) return fail("it has no <svg> element");

  const std::optional<double> width = svg_length(svg->v.element, "width");
  const double ratio = svg_ratio(svg->v.element).value_or(kDefaultSize.width / kDefaultSize.height);
  const double height =
      svg_length(svg->v.element, "height")
          .value_or(width ? *width / ratio
                          : std::min<double>(kDefaultSize.height, kDefaultSize.width / ratio));
  const auto whole = [](double side) {
    return static_cast<std::size_t>(std::lround(std::clamp(side, 1.0, 2.0 * kLongestSide)));
  };
  return blank_bitmap(whole(width.value_or(height * ratio)), whole(height));
}

Result<Bitmap> decode(std::string_view bytes) {
  if (bytes.starts_with("\x89PNG")) return decode_png(bytes);
  if (bytes.starts_with("\xff\xd8\xff")) return decode_jpeg(bytes);
  if (bytes.starts_with("GIF8")) return decode_gif(bytes);
  if (bytes.starts_with("RIFF")) return decode_webp(bytes);
  return fail("it is not a PNG, JPEG, GIF or WebP image");
}

}  // namespace bulkhead::image
