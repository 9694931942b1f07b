// WebP, through libwebp. An animated one gives its first frame.

#include <webp/decode.h>
#include <webp/demux.h>

#include <memory>

#include "renderer-process/image/codec.h"
#include "renderer-process/image/pixels.h"

namespace bulkhead::image {
namespace {

Result<Header> read_webp_header(std::string_view bytes) {
  int width = 0;
  int height = 0;
  if (WebPGetInfo(data_of(bytes), bytes.size(), &width, &height) == 0) return fail("bad WebP header");
  return Header{width, height};
}

display::Bitmap decode_webp(std::string_view bytes, const Header& header, int /*halvings*/) {
  display::Bitmap bitmap = transparent_bitmap(header.width, header.height);
  const WebPData data{data_of(bytes), bytes.size()};
  WebPDemuxState state{};
  const std::unique_ptr<WebPDemuxer, decltype(&WebPDemuxDelete)> frames(WebPDemuxPartial(&data, &state),
                                                                        WebPDemuxDelete);
  WebPIterator frame{};
  if (!frames || WebPDemuxGetFrame(frames.get(), 1, &frame) == 0) return bitmap;

  if (frame.x_offset + frame.width <= bitmap.width && frame.y_offset + frame.height <= bitmap.height) {
    const std::size_t skipped = 4 * (std::size_t{1} * frame.y_offset * bitmap.width + frame.x_offset);
    WebPDecodeBGRAInto(frame.fragment.bytes, frame.fragment.size, bytes_of(bitmap) + skipped,
                       4 * bitmap.pixels.size() - skipped, 4 * bitmap.width);
  }
  WebPDemuxReleaseIterator(&frame);
  premultiply(bitmap);
  return bitmap;
}

}  // namespace

const Codec kWebp{read_webp_header, decode_webp};

}  // namespace bulkhead::image
