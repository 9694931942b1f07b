#include "renderer-process/compositor/scene.h"

#include <algorithm>
#include <cmath>

namespace bulkhead::compositor {
namespace {

// A page can stack any number of layers, or shrink one until millions of its pixels are on screen. What is
// past either of these is left out.
constexpr float kMostTilePixels = static_cast<float>(96 << 20);
constexpr std::size_t kMostCells = 8192;

constexpr auto kSide = static_cast<float>(raster::kTileSide);

int first_cell(float edge) {
  return static_cast<int>(std::floor(edge / kSide));
}

int end_cell(float edge) {
  return static_cast<int>(std::ceil(edge / kSide));
}

}  // namespace

struct Scene::Pass {
  bool has_room() const { return kept.size() < kMostCells && pixels < kMostTilePixels; }

  const Placements& placements;
  raster::RasterPool& pool;
  const Scene* earlier;
  std::map<CellKey, Cell> kept;
  float pixels = 0;
  bool is_ready = true;
};

bool Scene::prepare(const Placements& placements, raster::RasterPool& pool, const Scene* earlier) {
  const std::vector<raster::Layer>& layers = layers_->layers();
  on_screen_.assign(layers.size(), {});
  Pass pass{placements, pool, earlier};
  for (const bool is_on_screen : {true, false}) {
    for (std::size_t index = 0; index < layers.size(); ++index) {
      const Placement& placement = placements[layers[index].space];
      gather(pass, index, is_on_screen ? placement.clip : placement.near, is_on_screen);
    }
  }
  cells_ = std::move(pass.kept);
  tile_bytes_ = static_cast<std::size_t>(pass.pixels) * sizeof(std::uint32_t);
  return pass.is_ready;
}

void Scene::gather(Pass& pass, std::size_t index, const Rect& surface_area, bool is_on_screen) {
  const raster::Layer& layer = layers_->layers()[index];
  if (surface_area.is_empty() || layer.bounds.is_empty()) return;
  const std::optional<Affine> from_surface = pass.placements[layer.space].to_surface.inverse();
  const Rect area = from_surface ? layer.bounds.intersection(from_surface->map(surface_area)) : Rect{};
  if (area.is_empty()) return;

  for (int row = first_cell(area.y); row < end_cell(area.bottom()) && pass.has_room(); ++row) {
    for (int column = first_cell(area.x); column < end_cell(area.right()) && pass.has_room(); ++column) {
      const CellKey key{layer.name, row, column};
      const auto [kept, is_new] = pass.kept.try_emplace(key);
      if (!is_new) continue;
      const auto known = cells_.find(key);
      kept->second = known != cells_.end() ? std::move(known->second) : make_cell(layer, key, pass.earlier);
      const std::shared_ptr<raster::Tile>& tile = kept->second.tile;
      if (!tile) continue;
      pass.pixels += tile->rect().width * tile->rect().height;
      pass.pool.request(tile, is_on_screen);
      if (!is_on_screen) continue;
      on_screen_[index].push_back(tile);
      pass.is_ready &= tile->state == raster::Tile::State::ready;
    }
  }
}

Scene::Cell Scene::make_cell(const raster::Layer& layer, const CellKey& key, const Scene* earlier) const {
  const auto& [name, row, column] = key;
  const Rect square{static_cast<float>(column) * kSide, static_cast<float>(row) * kSide, kSide, kSide};
  Cell cell{layers_->items_in(layer, square)};
  if (cell.items.empty()) return cell;

  Rect used;
  for (const raster::ItemIndex item : cell.items) {
    used = used.united(layers_->bounds_of(item).intersection(square));
  }
  if (earlier != nullptr) {
    const auto old = earlier->cells_.find(key);
    if (old != earlier->cells_.end() && shows_same_live_frames(cell.items, *earlier) &&
        layers_->draws_the_same(cell.items, earlier->layers(), old->second.items))
      cell.tile = old->second.tile;
  }
  if (!cell.tile || cell.tile->rect() != used)
    cell.tile = std::make_shared<raster::Tile>(layers_, cell.items, used);
  return cell;
}

void Scene::take_up_live_frames() {
  for (const auto& [item, image] : layers_->live_images()) {
    live_frames_[image] = image->take_up_newest();
  }
}

bool Scene::has_newer_live_frames() const {
  return std::ranges::any_of(layers_->live_images(), [this](const auto& each) {
    const auto shown = live_frames_.find(each.second);
    return shown == live_frames_.end() || shown->second != each.second->newest_number();
  });
}

bool Scene::shows_same_live_frames(const std::vector<raster::ItemIndex>& items, const Scene& earlier) const {
  return std::ranges::all_of(layers_->live_images(), [&](const auto& each) {
    const auto before = earlier.live_frames_.find(each.second);
    return (before != earlier.live_frames_.end() && before->second == live_frames_.at(each.second)) ||
           std::ranges::count(items, each.first) == 0;
  });
}

void Scene::drop_tiles() {
  cells_.clear();
  on_screen_.clear();
  tile_bytes_ = 0;
}

}  // namespace bulkhead::compositor
