// GIF, through giflib. An animated one gives its first frame.

#include <gif_lib.h>

#include <algorithm>
#include <optional>
#include <vector>

#include "renderer-process/image/codec.h"
#include "renderer-process/image/pixels.h"

namespace bulkhead::image {
namespace {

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

// A file that has been read as far as its first frame's pixels.
class GifReader {
 public:
  explicit GifReader(std::string_view bytes)
      : unread_(bytes), gif_(DGifOpen(&unread_, read_gif_bytes, &error_)) {
    if (gif_ != nullptr) transparent_index_ = seek_first_frame(gif_);
  }
  GifReader(const GifReader&) = delete;
  ~GifReader() { DGifCloseFile(gif_, nullptr); }

  Result<Header> header() const {
    if (!transparent_index_) return fail("bad GIF header");
    const GifImageDesc& frame = gif_->Image;
    if (frame.Width <= 0) return fail("the GIF has no pixels");
    return Header{std::max(gif_->SWidth, frame.Left + frame.Width),
                  std::max(gif_->SHeight, frame.Top + frame.Height)};
  }

  // A file with no table of colours is transparent, as the smallest placeholders are.
  void read_into(display::Bitmap& bitmap) {
    if (colors() == nullptr) return;
    const GifImageDesc& frame = gif_->Image;
    std::vector<GifPixelType> line(frame.Width);
    for (const int row : order_of_rows(frame)) {
      if (DGifGetLine(gif_, line.data(), frame.Width) != GIF_OK) break;
      std::uint32_t* pixel = &bitmap.pixels[static_cast<std::size_t>(row) * bitmap.width + frame.Left];
      for (const GifPixelType index : line) {
        const bool is_drawn = index != *transparent_index_ && index < colors()->ColorCount;
        const GifColorType color = is_drawn ? colors()->Colors[index] : GifColorType();
        *pixel++ = is_drawn ? 0xff000000 | color.Red << 16 | color.Green << 8 | color.Blue : 0;
      }
    }
  }

 private:
  const ColorMapObject* colors() const {
    return gif_->Image.ColorMap != nullptr ? gif_->Image.ColorMap : gif_->SColorMap;
  }

  std::string_view unread_;
  int error_ = 0;
  GifFileType* gif_;
  std::optional<int> transparent_index_;
};

Result<Header> read_gif_header(std::string_view bytes) {
  return GifReader(bytes).header();
}

display::Bitmap decode_gif(std::string_view bytes, const Header& header, int /*halvings*/) {
  display::Bitmap bitmap = transparent_bitmap(header.width, header.height);
  if (GifReader reader(bytes); reader.header()) reader.read_into(bitmap);
  return bitmap;
}

}  // namespace

const Codec kGif{read_gif_header, decode_gif};

}  // namespace bulkhead::image
