// The conversation between the browser's ui thread and a renderer's compositor thread: frames one way, and
// input the other. A surface is the pixels of one local root, and is named by its document.
#pragma once

#include <cstddef>
#include <cstdint>
#include <variant>
#include <vector>

#include "common/unique_fd.h"
#include "ipc/messages/widget.h"

namespace bulkhead::msg {

// A larger viewport is drawn only up to these, from its corner.
inline constexpr float kLongestSurfaceSide = 16384;
inline constexpr float kMostSurfacePixels = static_cast<float>(32 << 20);

// The compositor draws in one buffer while the browser reads the other.
inline constexpr std::size_t kFrameBuffers = 2;

// A buffer has room for this many surfaces' worth of planes. What is never written costs no memory.
inline constexpr std::size_t kSurfacesPerBuffer = 4;

inline std::size_t pixels_in(Size size) {
  return static_cast<std::size_t>(size.width) * static_cast<std::size_t>(size.height);
}

inline std::size_t frame_buffer_bytes(Size surface) {
  return kSurfacesPerBuffer * pixels_in(surface) * sizeof(std::uint32_t);
}

// Browser to compositor.

// Starts the frames. They repeat `showing`, which tells them from those of an earlier time.
struct ShowSurface {
  DocumentId document;
  std::uint32_t showing = 0;
};

// Both sides drop its buffers, and the compositor its tiles.
struct HideSurface {
  DocumentId document;
};

struct CloseSurface {
  DocumentId document;
};

// The browser has let go of the frame before this one. The next is not drawn until then.
struct FrameTaken {
  DocumentId document;
};

// Answered by FrameIsCurrent, after a frame that shows all that the compositor knows.
struct RequestFrame {
  DocumentId document;
  std::uint32_t request = 0;
};

// Answered by InputScrolled, or by the main thread's InputHandled.
struct DeliverInput {
  DocumentId document;
  InputId id;
  Input input;
};

// A scroll that a frame in another process had no room for. Answered by InputScrolled.
struct ScrollAround {
  DocumentId document;
  InputId id;
  FrameId frame;
  Point delta;
};

using ToCompositor = std::variant<ShowSurface, HideSurface, CloseSurface, FrameTaken, RequestFrame,
                                  DeliverInput, ScrollAround>;

// Compositor to browser.

// Premultiplied ARGB pixels. In the buffer, each plane's rows follow those of the plane before.
struct Plane {
  Rect rect;  // In whole pixels, inside the surface.

  bool operator==(const Plane&) const = default;
};

// The place of another process's surface.
struct Embed {
  FrameId frame;
  Size size;
  Affine to_surface;
  Rect clip;
  float opacity = 1;
  bool takes_pointer = true;

  bool operator==(const Embed&) const = default;
};

// Something that takes the pointer from the embeds beneath it.
struct Cover {
  Rect rect;

  bool operator==(const Cover&) const = default;
};

// What shows of a frame that is part of this surface. It is only for drawing outlines.
struct InnerFrame {
  FrameId frame;
  Rect rect;

  bool operator==(const InnerFrame&) const = default;
};

using Slice = std::variant<Plane, Embed, Cover, InnerFrame>;

struct PresentFrame {
  DocumentId document;
  std::uint32_t showing = 0;
  Size size;
  std::uint8_t buffer = 0;
  UniqueFd memory;            // If that buffer is new.
  std::vector<Slice> slices;  // From the back to the front.
};

struct FrameIsCurrent {
  DocumentId document;
  std::uint32_t request = 0;
};

struct InputScrolled {
  DocumentId document;
  InputId id;
  Point unused;  // The whole delta if nothing could move, and otherwise zero.
};

using FromCompositor = std::variant<PresentFrame, FrameIsCurrent, InputScrolled>;

}  // namespace bulkhead::msg
