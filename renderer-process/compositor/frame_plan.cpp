#include "renderer-process/compositor/frame_plan.h"

#include <algorithm>

#include "renderer-process/compositor/scrolling.h"
#include "renderer-process/raster/cairo_support.h"

namespace bulkhead::compositor {
namespace {

// The limit keeps a frame's message small, whatever the page piles up.
constexpr std::size_t kMostSlices = 4096;

class Planner {
 public:
  Planner(const Scene& scene, const Placements& placements, const ScrollOffsets& offsets, FramePlan& plan)
      : scene_(scene), placements_(placements), offsets_(offsets), plan_(plan) {}

  void add_all() {
    const std::vector<raster::Layer>& layers = scene_.layers().layers();
    for (std::size_t index = 0; index < layers.size(); ++index) {
      const raster::Layer& layer = layers[index];
      if (layer.kind == raster::Layer::Kind::drawings) add_tiles(layer, scene_.on_screen(index));
      if (layer.kind == raster::Layer::Kind::scrollbars) add_scrollbars(scene_.list().spaces[layer.space]);
      if (layer.kind == raster::Layer::Kind::remote_frame) add_remote_frame(layer.first);
    }
    add_covers_before(static_cast<raster::ItemIndex>(scene_.list().items.size()));
    for (const raster::ItemIndex index : scene_.layers().local_frames()) {
      const display::Item& item = scene_.list().items[index];
      const Rect area = area_of(item.space, item.bounds);
      if (!area.is_empty())
        plan_.slices.emplace_back(msg::InnerFrame{std::get<display::LocalFrame>(item.drawing).frame, area});
    }
  }

 private:
  void add_tiles(const raster::Layer& layer, const Scene::Tiles& tiles) {
    Rect bounds;
    for (const auto& tile : tiles) {
      bounds = bounds.united(tile->rect());
    }
    if (!tiles.empty()) add_layer(layer.space, bounds, {.tiles = tiles});
  }

  void add_scrollbars(const display::Space& scroller) {
    if (placements_[scroller.parent].clip.is_empty()) return;
    for (const Thumb& thumb : thumbs_of(scroller, offsets_)) {
      add_layer(scroller.parent, thumb.rect.outset(1), {.thumbs = {thumb.rect}});
      thumbs_.push_back(area_of(scroller.parent, thumb.rect.outset(1)));
    }
  }

  Rect area_of(display::SpaceIndex space, const Rect& rect) const {
    const Placement& placement = placements_[space];
    return placement.clip.intersection(raster::enclosing(placement.to_surface.map(rect)));
  }

  void add_layer(display::SpaceIndex space, const Rect& bounds, PlacedLayer layer) {
    const Placement& placement = placements_[space];
    layer.to_surface = placement.to_surface;
    layer.area = area_of(space, bounds);
    layer.opacity = placement.opacity;
    if (layer.area.is_empty() || layer.opacity <= 0) return;
    for (display::SpaceIndex clip = placement.shaped_clip; clip != 0;) {
      const display::Space& clipping = scene_.list().spaces[clip];
      layer.clips.push_back({placements_[clipping.parent].to_surface, clip_shape(clipping)});
      clip = placements_[clipping.parent].shaped_clip;
    }
    if (overlaps(raised_, layer.area)) layer.slice = raise(layer.area);
    plan_.layers.push_back(std::move(layer));
  }

  // Returns the plane for a layer that lies above an embed. With no room left, that is the first.
  std::size_t raise(const Rect& area) {
    const Rect before = open_plane_ != 0 ? std::get<msg::Plane>(plan_.slices[open_plane_]).rect : Rect{};
    const Rect after = before.united(area);
    const std::size_t pixels = raised_pixels_ + msg::pixels_in(after.size()) - msg::pixels_in(before.size());
    if (pixels > (msg::kSurfacesPerBuffer - 1) * msg::pixels_in(plan_.size)) return 0;
    raised_pixels_ = pixels;
    raised_.push_back(area);
    if (open_plane_ == 0) {
      open_plane_ = plan_.slices.size();
      plan_.slices.emplace_back();
    }
    plan_.slices[open_plane_] = msg::Plane{after};
    return open_plane_;
  }

  void add_remote_frame(raster::ItemIndex index) {
    const display::Item& item = scene_.list().items[index];
    const auto& remote = std::get<display::RemoteFrame>(item.drawing);
    const Rect rect = raster::snapped(remote.rect);
    const Rect area = area_of(item.space, rect);
    if (area.is_empty() || plan_.slices.size() >= kMostSlices) return;
    add_covers_before(index);
    const Placement& placement = placements_[item.space];
    plan_.slices.emplace_back(msg::Embed{remote.frame, rect.size(),
                                         placement.to_surface * Affine::translation(rect.origin()), area,
                                         placement.opacity, remote.takes_pointer});
    raised_.push_back(area);
    embeds_.push_back(area);
    open_plane_ = 0;
    next_target_ = index + 1;
  }

  // For whatever takes the pointer between the last embed and this item.
  void add_covers_before(raster::ItemIndex end) {
    std::vector<Rect> areas = std::exchange(thumbs_, {});
    if (embeds_.empty()) return;
    const std::vector<raster::ItemIndex>& targets = scene_.layers().pointer_targets();
    for (auto next = std::ranges::lower_bound(targets, next_target_); next != targets.end() && *next < end;
         ++next) {
      const display::Item& item = scene_.list().items[*next];
      areas.push_back(area_of(item.space, item.bounds));
    }
    for (const Rect& area : areas) {
      if (plan_.slices.size() < kMostSlices && overlaps(embeds_, area))
        plan_.slices.emplace_back(msg::Cover{area});
    }
  }

  static bool overlaps(const std::vector<Rect>& areas, const Rect& area) {
    return !area.is_empty() &&
           std::ranges::any_of(areas, [&](const Rect& each) { return each.intersects(area); });
  }

  const Scene& scene_;
  const Placements& placements_;
  const ScrollOffsets& offsets_;
  FramePlan& plan_;
  std::vector<Rect> embeds_;
  std::vector<Rect> raised_;  // The embeds, and the layers above them.
  std::vector<Rect> thumbs_;  // Since the last embed.
  std::size_t raised_pixels_ = 0;
  std::size_t open_plane_ = 0;  // The plane above the last embed, if there is one yet.
  raster::ItemIndex next_target_ = 0;
};

}  // namespace

FramePlan plan_frame(const Scene& scene, const Placements& placements, const ScrollOffsets& offsets,
                     bool is_opaque) {
  FramePlan plan{surface_size(scene.list()), is_opaque, scene.list().background};
  plan.slices.emplace_back(msg::Plane{Rect::at({}, plan.size)});
  Planner(scene, placements, offsets, plan).add_all();
  return plan;
}

}  // namespace bulkhead::compositor
