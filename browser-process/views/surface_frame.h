// The latest frame of one surface, in memory that its renderer can still write. Nothing about it is kept
// unless it has been checked. It belongs to the ui thread.
#pragma once

#include <array>
#include <optional>

#include "ipc/messages/compositor.h"
#include "ipc/shared_region.h"

namespace bulkhead {

// It is in whole pixels, is not empty, and is within the limits.
bool is_drawable_size(Size size);

class SurfaceFrame {
 public:
  // An error completes "the renderer was killed: ...", and leaves this empty.
  Status accept(msg::PresentFrame frame);

  bool is_empty() const { return slices_.empty(); }
  const std::vector<msg::Slice>& slices() const { return slices_; }
  // Those of the first plane. The others follow.
  std::uint32_t* pixels() const;

 private:
  std::array<std::optional<ipc::SharedRegion>, msg::kFrameBuffers> buffers_;
  std::size_t current_ = 0;
  std::vector<msg::Slice> slices_;
};

}  // namespace bulkhead
