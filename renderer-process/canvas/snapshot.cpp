#include "renderer-process/canvas/snapshot.h"

#include <algorithm>
#include <atomic>
#include <new>

#include "renderer-process/image/encoded_image.h"

namespace bulkhead::canvas {
namespace {

std::atomic<std::size_t> held_bytes = 0;

struct CountedBitmap : display::Bitmap {
  CountedBitmap(int columns, int rows)
      : Bitmap{columns, rows, std::vector<std::uint32_t>(static_cast<std::size_t>(columns) * rows)} {
    held_bytes += pixels.size() * sizeof(std::uint32_t);
  }
  CountedBitmap(const CountedBitmap&) = delete;
  ~CountedBitmap() { held_bytes -= pixels.size() * sizeof(std::uint32_t); }
};

}  // namespace

Result<std::shared_ptr<display::Bitmap>> allocate_bitmap(std::int64_t width, std::int64_t height) try {
  if (std::max(width, height) > kLongestSide || width * height > kMostPixels)
    return fail("it is {}x{}, and the limits are {} a side and {} pixels", width, height, kLongestSide,
                kMostPixels);
  if (held_bytes + static_cast<std::size_t>(width * height) * sizeof(std::uint32_t) > kMostBytesInAll)
    return fail("canvases and bitmaps may hold {} MiB in all", kMostBytesInAll >> 20);
  return std::shared_ptr<display::Bitmap>(
      std::make_shared<CountedBitmap>(static_cast<int>(width), static_cast<int>(height)));
} catch (const std::bad_alloc&) {
  return fail("the renderer is out of memory");
}

std::size_t total_bytes() {
  return held_bytes;
}

Size Snapshot::natural_size() const {
  return {static_cast<float>(bitmap_->width), static_cast<float>(bitmap_->height)};
}

std::shared_ptr<const display::Bitmap> Snapshot::pixels_in(ColorSpace space) const {
  if (space == space_) return bitmap_;
  std::call_once(conversion_, [&] {
    Result<std::shared_ptr<display::Bitmap>> copy = allocate_bitmap(bitmap_->width, bitmap_->height);
    if (!copy) return;
    std::ranges::copy(bitmap_->pixels, (*copy)->pixels.begin());
    image::convert(**copy, space_, space);
    in_other_space_ = std::move(*copy);
  });
  return in_other_space_;
}

ColorSpace color_space_of(const display::Image& image) {
  if (const auto* snapshot = dynamic_cast<const Snapshot*>(&image)) return snapshot->color_space();
  const auto* file = dynamic_cast<const image::EncodedImage*>(&image);
  return file != nullptr ? file->color_space() : ColorSpace::srgb;
}

std::shared_ptr<const display::Bitmap> pixels_of(const display::Image& image, Size drawn, ColorSpace space) {
  if (const auto* snapshot = dynamic_cast<const Snapshot*>(&image)) return snapshot->pixels_in(space);
  if (space != ColorSpace::srgb && color_space_of(image) == space)
    return static_cast<const image::EncodedImage&>(image).unconverted_pixels_for(drawn);
  std::shared_ptr<const display::Bitmap> srgb = image.pixels_for(drawn);
  return srgb ? Snapshot(std::move(srgb), ColorSpace::srgb).pixels_in(space) : nullptr;
}

}  // namespace bulkhead::canvas
