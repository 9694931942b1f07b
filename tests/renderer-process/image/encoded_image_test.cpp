#include "renderer-process/image/encoded_image.h"

#include <turbojpeg.h>

#include "common/file.h"
#include "renderer-process/image/decoded_cache.h"
#include "renderer-process/image/pixels.h"
#include "tests/support/runner/catch.h"

namespace bulkhead::image {
namespace {

using ImageRef = std::shared_ptr<const EncodedImage>;

ImageRef grey_jpeg(int width, int height) {
  const std::vector<unsigned char> pixels(std::size_t{1} * width * height, 128);
  const std::unique_ptr<void, decltype(&tjDestroy)> encoder(tjInitCompress(), tjDestroy);
  unsigned char* bytes = nullptr;
  unsigned long size = 0;
  REQUIRE(tjCompress2(encoder.get(), pixels.data(), width, 0, height, TJPF_GRAY, &bytes, &size, TJSAMP_GRAY,
                      50, 0) == 0);
  const std::unique_ptr<unsigned char, decltype(&tjFree)> owned(bytes, tjFree);
  return *EncodedImage::read({reinterpret_cast<const char*>(bytes), size});
}

// A valid GIF of any size, with one pixel of data.
std::string sparse_gif(int width, int height) {
  using namespace std::string_literals;
  const auto two_bytes = [](int number) {
    return std::string{static_cast<char>(number), static_cast<char>(number >> 8)};
  };
  return "GIF89a" + two_bytes(width) + two_bytes(height) +
         "\x80\0\0\xff\xff\xff\0\0\0,\0\0\0\0\1\0\1\0\0\2\2D\1\0;"s;
}

std::string error_from(std::string_view bytes) {
  const Result<ImageRef> image = EncodedImage::read(bytes);
  return image ? "" : image.error().message;
}

}  // namespace

TEST_CASE("An image has no pixels until it is drawn, and then only about as many as are drawn") {
  const ImageRef photo = grey_jpeg(4000, 3000);
  CHECK(photo->natural_size() == Size{4000, 3000});
  CHECK(DecodedCache::of_process().bytes() == 0);

  const auto thumbnail = photo->pixels_for({200, 150});
  CHECK(thumbnail->width == 250);
  CHECK(thumbnail->height == 188);
  CHECK(thumbnail->pixels.back() == 0xff808080);
  CHECK(DecodedCache::of_process().bytes() == std::size_t{4} * 250 * 188);
  CHECK(photo->pixels_for({210, 160}) == thumbnail);
  CHECK(photo->pixels_for({200, 1600})->height == 3000);
}

TEST_CASE("Decoded pixels stay within their budget, and go with their image or when unused") {
  DecodedCache& cache = DecodedCache::of_process();
  std::vector<ImageRef> gallery;
  for (int i = 0; i < 20; ++i) {
    gallery.push_back(*EncodedImage::read(sparse_gif(1024, 1024)));
    CHECK(gallery.back()->pixels_for({1024, 1024})->width == 1024);
  }
  CHECK(cache.bytes() == kDecodedCacheBytes);
  gallery.pop_back();
  CHECK(cache.bytes() == kDecodedCacheBytes - (4 << 20));

  cache.drop_unused();
  gallery.back()->pixels_for({1024, 1024});
  cache.drop_unused();
  CHECK(cache.bytes() == 4 << 20);
  gallery.clear();
  CHECK(cache.bytes() == 0);
  CHECK(EncodedImage::total_bytes() == 0);
}

TEST_CASE("Halving a bitmap averages each channel, and keeps an odd edge") {
  const display::Bitmap half =
      halved({3, 2, {0xff0000ff, 0xff000000, 0x80402000, 0xffff0000, 0xff000000, 0x80402000}});
  CHECK(half.pixels == std::vector<std::uint32_t>{0xff400040, 0x80402000});
}

TEST_CASE("Each EXIF orientation moves the pixels as its number says") {
  const std::vector<std::vector<std::uint32_t>> wanted{
      {1, 2, 3, 4, 5, 6}, {3, 2, 1, 6, 5, 4}, {6, 5, 4, 3, 2, 1}, {4, 5, 6, 1, 2, 3},
      {1, 4, 2, 5, 3, 6}, {4, 1, 5, 2, 6, 3}, {6, 3, 5, 2, 4, 1}, {3, 6, 2, 5, 1, 4}};
  for (int orientation = 1; orientation <= 8; ++orientation) {
    CAPTURE(orientation);
    const display::Bitmap turned = oriented({3, 2, wanted[0]}, orientation);
    CHECK(turned.pixels == wanted[orientation - 1]);
    CHECK(turned.width == (orientation < 5 ? 3 : 2));
  }
}

TEST_CASE("The less common formats decode to visible pixels") {
  const std::string name = GENERATE("cmyk.jpg", "animated.webp", "plain.bmp", "icon.ico");
  CAPTURE(name);
  const ImageRef image =
      *EncodedImage::read(*read_file(BULKHEAD_SOURCE_DIR "/tests/pages/images/res/" + name));
  CHECK(image->pixels_for(image->natural_size())->pixels.front() >> 24 == 0xff);
}

TEST_CASE("A file that is no image, or too large a one, is refused with the cause") {
  CHECK(error_from(sparse_gif(12'000, 9000)).empty());
  CHECK_THAT(error_from(sparse_gif(12'000, 12'000)),
             Catch::StartsWith("the image is 12000x12000, and the limits are"));
  CHECK_THAT(error_from("<html>"), Catch::StartsWith("it is not a PNG"));
}

}  // namespace bulkhead::image
