// Puts a plan's tiles into a frame buffer. Unless a layer is scaled or turned, that is a straight pass over
// whole pixels.
#include "common/trace.h"
#include "renderer-process/compositor/frame_plan.h"
#include "renderer-process/raster/cairo_support.h"

namespace bulkhead::compositor {
namespace {

// The pale rim shows it on a dark page.
constexpr display::Color kThumbColor{60, 64, 72, 0.5};
constexpr display::Color kThumbRimColor{255, 255, 255, 0.4F};

void draw_thumb(cairo_t* context, const Rect& thumb, float opacity) {
  const auto draw_pill = [&](const Rect& rect, const display::Color& color) {
    const float radius = std::min(rect.width, rect.height) / 2;
    const Size corner{radius, radius};
    raster::set_color(context, color, opacity);
    raster::add_shape(context, {raster::snapped(rect), {corner, corner, corner, corner}});
    ::cairo_fill(context);
  };
  draw_pill(thumb.outset(1), kThumbRimColor);
  draw_pill(thumb, kThumbColor);
}

// With padding and a hard edge, neighbours meet without a seam at any angle.
void draw_tile(cairo_t* context, const raster::Tile& tile, float opacity) {
  if (tile.pixels() == nullptr) return;
  const Rect& rect = tile.rect();
  const raster::Owned<cairo_surface_t> surface = raster::surface_over(tile.pixels(), rect.size());
  const raster::SavedState saved(context);
  ::cairo_set_antialias(context, CAIRO_ANTIALIAS_NONE);
  raster::clip_to(context, {rect});
  ::cairo_set_source_surface(context, surface.get(), rect.x, rect.y);
  ::cairo_pattern_set_extend(::cairo_get_source(context), CAIRO_EXTEND_PAD);
  ::cairo_pattern_set_filter(::cairo_get_source(context), CAIRO_FILTER_BILINEAR);
  ::cairo_paint_with_alpha(context, opacity);
}

// A context of its own keeps one layer's impossible matrix from spoiling the others.
void draw_layer(cairo_surface_t* plane, const Affine& to_plane, const PlacedLayer& layer) {
  const raster::Owned<cairo_t> owned(::cairo_create(plane));
  cairo_t* context = owned.get();
  raster::set_matrix(context, to_plane);
  raster::clip_to(context, {layer.area});
  for (const ShapedClip& clip : layer.clips) {
    raster::set_matrix(context, to_plane * clip.to_surface);
    raster::clip_to(context, raster::snapped(clip.shape));
  }
  raster::set_matrix(context, to_plane * layer.to_surface);
  for (const auto& tile : layer.tiles) {
    draw_tile(context, *tile, layer.opacity);
  }
  for (const Rect& thumb : layer.thumbs) {
    draw_thumb(context, thumb, layer.opacity);
  }
}

display::Color over_white(const display::Color& color) {
  const auto mix = [&](std::uint8_t channel) {
    return static_cast<std::uint8_t>(255 - static_cast<float>(255 - channel) * color.alpha);
  };
  return {mix(color.red), mix(color.green), mix(color.blue), 1};
}

void clear_to(cairo_surface_t* plane, const display::Color& color) {
  const raster::Owned<cairo_t> context(::cairo_create(plane));
  ::cairo_set_operator(context.get(), CAIRO_OPERATOR_SOURCE);
  raster::set_color(context.get(), color);
  ::cairo_paint(context.get());
}

}  // namespace

void draw_frame(const FramePlan& plan, std::uint32_t* buffer) {
  const trace::Span span("rendering", "draw a frame");
  const display::Color background = plan.is_opaque ? over_white(plan.background) : plan.background;
  for (std::size_t slice = 0; slice < plan.slices.size(); ++slice) {
    const auto* plane = std::get_if<msg::Plane>(&plan.slices[slice]);
    if (plane == nullptr) continue;
    const raster::Owned<cairo_surface_t> surface = raster::surface_over(buffer, plane->rect.size());
    buffer += msg::pixels_in(plane->rect.size());
    clear_to(surface.get(), slice == 0 ? background : display::Color{});
    for (const PlacedLayer& layer : plan.layers) {
      if (layer.slice == slice) draw_layer(surface.get(), Affine::translation(-plane->rect.origin()), layer);
    }
  }
}

}  // namespace bulkhead::compositor
