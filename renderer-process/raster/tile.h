// The pixels of one small part of a layer. A raster thread draws them once. Before and after that, the tile
// belongs to the compositor thread.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "renderer-process/raster/layer_list.h"

namespace bulkhead::raster {

// Small enough that a change redraws little, and large enough that few items are drawn twice.
inline constexpr int kTileSide = 256;

class Tile {
 public:
  enum class State { fresh, wanted_later, wanted_now, being_drawn, ready };

  // `rect` is in whole pixels of the items' layer.
  Tile(std::shared_ptr<const LayerList> source, std::vector<ItemIndex> items, const Rect& rect)
      : source_(std::move(source)), items_(std::move(items)), rect_(rect) {}
  Tile(const Tile&) = delete;
  ~Tile();

  const Rect& rect() const { return rect_; }
  void draw();
  // Null if there was no memory for the pixels.
  const std::uint32_t* pixels() const { return pixels_.data(); }

  State state = State::fresh;

 private:
  std::shared_ptr<const LayerList> source_;
  std::vector<ItemIndex> items_;
  const Rect rect_;
  std::span<std::uint32_t> pixels_;  // Mapped, as malloc would keep the memory once the tab was hidden.
};

}  // namespace bulkhead::raster
