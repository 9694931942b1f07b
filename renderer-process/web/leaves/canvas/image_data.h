// Pixels that a script can read and write: https://html.spec.whatwg.org/multipage/canvas.html#imagedata
#pragma once

#include <cstdint>
#include <span>

#include "renderer-process/web/leaves/canvas/canvas_host.h"

namespace bulkhead::web {

class ImageData final : public js::Cell {
 public:
  BULKHEAD_INTERFACE("ImageData", nullptr)

  // Transparent. Throws if it would be empty or too large.
  static js::Root<ImageData> create(std::int64_t width, std::int64_t height, canvas::ColorSpace space);

  ImageData(const js::Value& array, std::int64_t width, std::int64_t height, canvas::ColorSpace space)
      : array_(array), width_(width), height_(height), space_(space) {}

  void trace(js::Tracer& tracer) const override { tracer(array_); }

  js::Value array() const { return array_.get(); }
  std::int64_t width() const { return width_; }
  std::int64_t height() const { return height_; }
  canvas::ColorSpace color_space() const { return space_; }

  // Valid until a script's value is allocated. Throws an InvalidStateError if the buffer is detached.
  std::span<std::uint8_t> bytes() const;

 private:
  js::Traced array_;
  std::int64_t width_;
  std::int64_t height_;
  canvas::ColorSpace space_;
};

// A clone of an ImageData or an ImageBitmap is its width, its pixels and its colour space. It may come from a
// hostile process, so the first throws a DataCloneError unless the pixels make whole rows.
std::int64_t rows_in_clone(const js::CloneFields& fields);
canvas::ColorSpace color_space_of_clone(const js::CloneFields& fields);

}  // namespace bulkhead::web
