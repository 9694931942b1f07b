#include "renderer-process/raster/tile.h"

#include <sys/mman.h>

#include <utility>

#include "common/trace.h"
#include "renderer-process/raster/draw_list.h"

namespace bulkhead::raster {

Tile::~Tile() {
  if (!pixels_.empty()) ::munmap(pixels_.data(), pixels_.size_bytes());
}

void Tile::draw() {
  const trace::Span span("rendering", "raster a tile");
  const std::shared_ptr<const LayerList> source = std::exchange(source_, nullptr);
  const auto count = static_cast<std::size_t>(rect_.width * rect_.height);
  void* memory = ::mmap(nullptr, count * sizeof(std::uint32_t), PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) return;
  pixels_ = {static_cast<std::uint32_t*>(memory), count};

  const Owned<cairo_surface_t> surface = surface_over(pixels(), rect_.size());
  const Owned<cairo_t> context(::cairo_create(surface.get()));
  set_matrix(context.get(), Affine::translation(-rect_.origin()));
  draw_items(context.get(), *source, std::exchange(items_, {}));
}

}  // namespace bulkhead::raster
