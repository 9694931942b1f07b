// The context that only shows ImageBitmaps:
// https://html.spec.whatwg.org/multipage/canvas.html#the-imagebitmap-rendering-context
#pragma once

#include "renderer-process/web/leaves/canvas/canvas_host.h"

namespace bulkhead::web {

struct BitmapRenderer final : js::Cell {
  BULKHEAD_INTERFACE("ImageBitmapRenderingContext", nullptr)

  explicit BitmapRenderer(CanvasHost& owner) : host(owner) {}

  void trace(js::Tracer& tracer) const override { tracer(&host.cell()); }

  CanvasHost& host;
};

}  // namespace bulkhead::web
