// The pixels of one canvas. It has none until something is drawn, and shares them with its last snapshot
// until something more is. It belongs to its canvas's thread.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>

#include "renderer-process/canvas/snapshot.h"
#include "renderer-process/raster/cairo_support.h"

namespace bulkhead::canvas {

struct PixelFormat {
  bool is_opaque = false;
  ColorSpace color_space = ColorSpace::srgb;
};

// Whole pixels, which may lie outside any canvas.
struct PixelRect {
  // With its sides made positive, over the same pixels.
  static PixelRect spanning(std::int64_t x, std::int64_t y, std::int64_t width, std::int64_t height);

  PixelRect intersection(const PixelRect& other) const;
  bool is_empty() const { return width <= 0 || height <= 0; }

  std::int64_t x = 0;
  std::int64_t y = 0;
  std::int64_t width = 0;
  std::int64_t height = 0;
};

class Surface {
 public:
  Surface(std::int64_t width, std::int64_t height, PixelFormat format = {})
      : bounds_{0, 0, width, height}, format_(format) {}

  const PixelRect& bounds() const { return bounds_; }
  const PixelFormat& format() const { return format_; }
  bool is_blank() const { return !bitmap_; }
  std::size_t bytes() const { return bitmap_ ? bitmap_->pixels.size() * sizeof(std::uint32_t) : 0; }

  // Why its pixels could not be had, if they could not. Drawing then does nothing.
  const std::optional<Error>& failure() const { return failure_; }

  // A new context for one drawing operation, since an error in Cairo spoils a context for good. Null if there
  // are no pixels.
  raster::Owned<cairo_t> begin_drawing();
  void clear();

  // Null if there are no pixels.
  std::shared_ptr<const Snapshot> snapshot();

  // The same, for use before anything else is drawn here. It spares that drawing a copy of the pixels.
  std::shared_ptr<const Snapshot> borrow();

  // `rgba` is the whole of `area`, row by row. Reading leaves alone what is outside the surface, and writing
  // takes only what is inside `dirty`.
  void read(const PixelRect& area, ColorSpace space, std::span<std::uint8_t> rgba) const;
  void write(const PixelRect& area, const PixelRect& dirty, ColorSpace space,
             std::span<const std::uint8_t> rgba);

 private:
  display::Bitmap* writable_bitmap();

  PixelRect bounds_;
  PixelFormat format_;
  std::shared_ptr<display::Bitmap> bitmap_;
  std::shared_ptr<const Snapshot> snapshot_;  // While it is set, `bitmap_` must not change.
  std::optional<Error> failure_;
};

}  // namespace bulkhead::canvas
