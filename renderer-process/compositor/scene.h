// One display list with the tiles of it that are near the viewport. It belongs to the compositor thread.
#pragma once

#include <map>
#include <memory>
#include <tuple>

#include "renderer-process/compositor/placement.h"
#include "renderer-process/raster/raster_pool.h"

namespace bulkhead::compositor {

class Scene {
 public:
  using Tiles = std::vector<std::shared_ptr<raster::Tile>>;

  // `number` counts a surface's commits.
  Scene(std::shared_ptr<const raster::LayerList> layers, std::uint64_t number)
      : layers_(std::move(layers)), number_(number) {}

  std::uint64_t number() const { return number_; }
  const raster::LayerList& layers() const { return *layers_; }
  const display::DisplayList& list() const { return layers_->list(); }

  // The same list again, for the newer frames of its live images.
  Scene renewed(std::uint64_t number) const { return {layers_, number}; }
  void take_up_live_frames();
  bool has_newer_live_frames() const;

  // Asks for the tiles that are near, and drops the others. One that would come out as it did in `earlier` is
  // taken from there. True if all those on screen are ready.
  bool prepare(const Placements& placements, raster::RasterPool& pool, const Scene* earlier);
  void drop_tiles();
  std::size_t tile_bytes() const { return tile_bytes_; }

  // A layer's tiles that were on screen at the last prepare().
  const Tiles& on_screen(std::size_t layer) const { return on_screen_[layer]; }

 private:
  // A layer's name, a row and a column.
  using CellKey = std::tuple<decltype(raster::Layer::name), int, int>;

  struct Cell {
    std::vector<raster::ItemIndex> items;
    std::shared_ptr<raster::Tile> tile;  // Null if there are no items.
  };

  struct Pass;

  void gather(Pass& pass, std::size_t layer, const Rect& surface_area, bool is_on_screen);
  Cell make_cell(const raster::Layer& layer, const CellKey& key, const Scene* earlier) const;
  bool shows_same_live_frames(const std::vector<raster::ItemIndex>& items, const Scene& earlier) const;

  std::shared_ptr<const raster::LayerList> layers_;
  std::uint64_t number_;
  std::map<const display::LiveImage*, std::uint64_t> live_frames_;  // Their numbers.
  std::map<CellKey, Cell> cells_;
  std::vector<Tiles> on_screen_;
  std::size_t tile_bytes_ = 0;
};

}  // namespace bulkhead::compositor
