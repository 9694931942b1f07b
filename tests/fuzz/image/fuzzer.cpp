// The input is an image file. Its header is always read, and its pixels too if they are few.
#include "renderer-process/image/encoded_image.h"
#include "tests/fuzz/support/fuzz.h"

namespace bulkhead {

void fuzz(std::string_view input) {
  constexpr float kMostPixelsDecoded = 1 << 16;
  const auto image = image::EncodedImage::read(input);
  if (!image) return BULKHEAD_CHECK(!image.error().message.empty());
  const Size natural = (*image)->natural_size();
  BULKHEAD_CHECK(natural.width >= 1 && natural.height >= 1);
  if (natural.width * natural.height > kMostPixelsDecoded) return;

  for (const Size drawn : {natural, Size{3, 3}}) {
    const std::shared_ptr<const display::Bitmap> bitmap = (*image)->pixels_for(drawn);
    if (!bitmap) continue;
    BULKHEAD_CHECK(std::cmp_equal(bitmap->pixels.size(), bitmap->width * bitmap->height));
    BULKHEAD_CHECK(bitmap->width <= natural.width && bitmap->height <= natural.height);
  }
}

}  // namespace bulkhead
