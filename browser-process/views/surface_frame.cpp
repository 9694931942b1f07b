#include "browser-process/views/surface_frame.h"

#include <cmath>

namespace bulkhead {
namespace {

bool is_whole_between(float value, float least, float most) {
  return value >= least && value <= most && value == std::floor(value);
}

bool fits_in(const Rect& plane, Size surface) {
  return is_whole_between(plane.x, 0, surface.width) && is_whole_between(plane.y, 0, surface.height) &&
         is_whole_between(plane.width, 1, surface.width - plane.x) &&
         is_whole_between(plane.height, 1, surface.height - plane.y);
}

Status check_planes(const msg::PresentFrame& frame) {
  std::size_t bytes = 0;
  for (const msg::Slice& slice : frame.slices) {
    const auto* plane = std::get_if<msg::Plane>(&slice);
    if (plane == nullptr) continue;
    if (!fits_in(plane->rect, frame.size)) return fail("it presented a plane that is outside its frame");
    bytes += msg::pixels_in(plane->rect.size()) * sizeof(std::uint32_t);
  }
  if (bytes > msg::frame_buffer_bytes(frame.size))
    return fail("it presented more planes than a buffer holds");
  return {};
}

}  // namespace

bool is_drawable_size(Size size) {
  return is_whole_between(size.width, 1, msg::kLongestSurfaceSide) &&
         is_whole_between(size.height, 1, msg::kLongestSurfaceSide) &&
         size.width * size.height <= msg::kMostSurfacePixels;
}

Status SurfaceFrame::accept(msg::PresentFrame frame) {
  slices_.clear();
  if (!is_drawable_size(frame.size)) return fail("it presented a frame of an impossible size");
  if (frame.buffer >= buffers_.size()) return fail("it presented a buffer that does not exist");
  if (Status checked = check_planes(frame); !checked) return checked;

  const std::size_t bytes = msg::frame_buffer_bytes(frame.size);
  std::optional<ipc::SharedRegion>& buffer = buffers_[frame.buffer];
  if (frame.memory) {
    buffer.reset();
    const Result<std::size_t> size = ipc::SharedRegion::sealed_size(frame.memory);
    if (size && *size == bytes) {
      Result<ipc::SharedRegion> mapped = ipc::SharedRegion::map(frame.memory);
      if (!mapped) return mapped.error();
      buffer = std::move(*mapped);
    }
  }
  if (!buffer || buffer->bytes().size() != bytes) return fail("its frame does not match its buffer");
  current_ = frame.buffer;
  slices_ = std::move(frame.slices);
  return {};
}

std::uint32_t* SurfaceFrame::pixels() const {
  return reinterpret_cast<std::uint32_t*>(buffers_[current_]->bytes().data());
}

}  // namespace bulkhead
