#include "renderer-process/canvas/surface.h"

#include <algorithm>
#include <cstdlib>
#include <utility>

namespace bulkhead::canvas {
namespace {

using image::Rgba;

constexpr std::uint32_t kOpaque = 0xff000000;

// Calls `visit` with each pixel's place in a bitmap that covers `bounds`, and in RGBA bytes that cover
// `area`.
void for_each_pixel(const PixelRect& part, const PixelRect& bounds, const PixelRect& area,
                    const auto& visit) {
  for (std::int64_t y = part.y; y < part.y + part.height; ++y) {
    for (std::int64_t x = part.x; x < part.x + part.width; ++x) {
      visit(static_cast<std::size_t>(y * bounds.width + x),
            static_cast<std::size_t>((y - area.y) * area.width + x - area.x) * sizeof(Rgba));
    }
  }
}

}  // namespace

PixelRect PixelRect::spanning(std::int64_t x, std::int64_t y, std::int64_t width, std::int64_t height) {
  return {std::min(x, x + width), std::min(y, y + height), std::abs(width), std::abs(height)};
}

PixelRect PixelRect::intersection(const PixelRect& other) const {
  const std::int64_t left = std::max(x, other.x);
  const std::int64_t top = std::max(y, other.y);
  return {left, top, std::min(x + width, other.x + other.width) - left,
          std::min(y + height, other.y + other.height) - top};
}

display::Bitmap* Surface::writable_bitmap() {
  if (bitmap_ && !snapshot_) return bitmap_.get();
  if (failure_ || bounds_.is_empty()) return nullptr;
  Result<std::shared_ptr<display::Bitmap>> fresh = allocate_bitmap(bounds_.width, bounds_.height);
  if (!fresh) {
    failure_ = fresh.error();
    return nullptr;
  }
  if (bitmap_) std::ranges::copy(bitmap_->pixels, (*fresh)->pixels.begin());
  bitmap_ = std::move(*fresh);
  snapshot_.reset();
  return bitmap_.get();
}

raster::Owned<cairo_t> Surface::begin_drawing() {
  display::Bitmap* bitmap = writable_bitmap();
  if (bitmap == nullptr) return nullptr;
  const raster::Owned<cairo_surface_t> target(::cairo_image_surface_create_for_data(
      reinterpret_cast<unsigned char*>(bitmap->pixels.data()),
      format_.is_opaque ? CAIRO_FORMAT_RGB24 : CAIRO_FORMAT_ARGB32, bitmap->width, bitmap->height,
      bitmap->width * static_cast<int>(sizeof(std::uint32_t))));
  return raster::Owned<cairo_t>(::cairo_create(target.get()));
}

void Surface::clear() {
  if (std::exchange(snapshot_, nullptr)) bitmap_.reset();
  if (bitmap_) std::ranges::fill(bitmap_->pixels, 0);
}

std::shared_ptr<const Snapshot> Surface::snapshot() {
  if (!snapshot_) snapshot_ = borrow();
  return snapshot_;
}

std::shared_ptr<const Snapshot> Surface::borrow() {
  if (snapshot_) return snapshot_;
  display::Bitmap* bitmap = writable_bitmap();
  if (bitmap == nullptr) return nullptr;
  if (format_.is_opaque) {
    // Cairo leaves anything in the alpha of an opaque surface.
    for (std::uint32_t& pixel : bitmap->pixels) {
      pixel |= kOpaque;
    }
  }
  return std::make_shared<Snapshot>(bitmap_, format_.color_space);
}

void Surface::read(const PixelRect& area, ColorSpace space, std::span<std::uint8_t> rgba) const {
  if (!bitmap_ && !format_.is_opaque) return;
  const std::uint32_t forced = format_.is_opaque ? kOpaque : 0;
  for_each_pixel(area.intersection(bounds_), bounds_, area, [&](std::size_t pixel, std::size_t byte) {
    const Rgba color = image::unpremultiplied((bitmap_ ? bitmap_->pixels[pixel] : 0) | forced);
    std::ranges::copy(converted(color, format_.color_space, space), &rgba[byte]);
  });
}

void Surface::write(const PixelRect& area, const PixelRect& dirty, ColorSpace space,
                    std::span<const std::uint8_t> rgba) {
  display::Bitmap* bitmap = writable_bitmap();
  if (bitmap == nullptr) return;
  const PixelRect part = dirty.intersection(area).intersection(bounds_);
  for_each_pixel(part, bounds_, area, [&](std::size_t pixel, std::size_t byte) {
    const Rgba color{rgba[byte], rgba[byte + 1], rgba[byte + 2],
                     format_.is_opaque ? std::uint8_t{0xff} : rgba[byte + 3]};
    bitmap->pixels[pixel] = image::premultiplied(converted(color, space, format_.color_space));
  });
}

}  // namespace bulkhead::canvas
