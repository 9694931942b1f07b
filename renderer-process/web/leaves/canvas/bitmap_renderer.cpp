#include "renderer-process/web/leaves/canvas/bitmap_renderer.h"

#include "renderer-process/canvas/painter.h"
#include "renderer-process/js/binder.h"
#include "renderer-process/web/leaves/canvas/bindings.h"
#include "renderer-process/web/leaves/canvas/image_bitmap.h"

namespace bulkhead::web {
namespace {

void transfer_from_bitmap(BitmapRenderer& renderer, ImageBitmap* bitmap) {
  if (bitmap != nullptr && !bitmap->pixels())
    throw js::dom_exception("InvalidStateError", "the ImageBitmap has been closed");
  CanvasHost& host = renderer.host;
  host.set_origin_clean(bitmap == nullptr || bitmap->is_origin_clean());
  if (bitmap == nullptr)
    return host.replace_surface(host.surface().bounds().width, host.surface().bounds().height);

  const canvas::Snapshot& pixels = *bitmap->pixels();
  const Size size = pixels.natural_size();
  const canvas::Area whole{0, 0, size.width, size.height};
  host.replace_surface(pixels.bitmap().width, pixels.bitmap().height);
  canvas::Painter(host.surface(), {}).draw_image(pixels, size, whole, whole);
  host.did_draw();
  bitmap->close();
}

}  // namespace

void bind_bitmap_renderer() {
  js::Binder<BitmapRenderer>(kWeb)
      .getter("canvas", [](BitmapRenderer& renderer) { return &renderer.host.cell(); })
      .method("transferFromImageBitmap", transfer_from_bitmap);
}

}  // namespace bulkhead::web
