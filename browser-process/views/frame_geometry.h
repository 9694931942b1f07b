// Passes geometry between a frame and the local root that lays it out, in another process. Either renderer
// may lie: the browser names the frame that asks, lets a parent speak only of its own frames, and keeps every
// rectangle inside the frame. It belongs to the ui thread.
#pragma once

#include "browser-process/views/surface_host.h"

namespace bulkhead {

// Whatever the numbers, the result is finite.
Rect kept_within(Size frame, const Rect& claimed);

// From the parent.
void pass_on(Surfaces& surfaces, const SurfaceHost& parent, const msg::RemoteFrameResized& resized);
void pass_on(Surfaces& surfaces, const SurfaceHost& parent, const msg::RemoteFrameClipped& clipped);

// From the frame.
void pass_on(Surfaces& surfaces, const SurfaceHost& child, const msg::ScrollIntoViewRequested& request);
void pass_on(Surfaces& surfaces, const SurfaceHost& child, const msg::VisibleAreaRequested& request);

}  // namespace bulkhead
