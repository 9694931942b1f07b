#include "renderer-process/web/leaves/canvas/bitmap_renderer.h"

#include "renderer-process/canvas/painter.h"
#include "renderer-process/js/binder.h"
#include "renderer-process/web/leaves/canvas/bindings.h"
#include "renderer-process/web/leaves/canvas/image_bitmap.h"

namespace bulkhead::web {
namespace {

// A departure: the bitmap is scaled to the canvas's size now, and not only when it is shown.
void transfer_from_bitmap(BitmapRenderer& renderer, ImageBitmap* bitmap) {
  if (bitmap != nullptr && !bitmap->pixels())
    throw js::dom_exception("InvalidStateError", "the ImageBitmap has been closed");
  CanvasHost& host = renderer.host;
  host.surface().clear();
  host.set_origin_clean(bitmap == nullptr || bitmap->is_origin_clean());
  if (bitmap != nullptr) {
    const Size size = bitmap->pixels()->natural_size();
    const canvas::PixelRect& bounds = host.surface().bounds();
    canvas::Painter(host.surface(), {})
        .draw_image(*bitmap->pixels(), size, {0, 0, size.width, size.height},
                    {0, 0, static_cast<double>(bounds.width), static_cast<double>(bounds.height)});
    bitmap->close();
  }
  host.did_draw();
}

}  // namespace

void bind_bitmap_renderer() {
  js::Binder<BitmapRenderer>(kWeb)
      .getter("canvas", [](BitmapRenderer& renderer) { return &renderer.host.cell(); })
      .method("transferFromImageBitmap", transfer_from_bitmap);
}

}  // namespace bulkhead::web
