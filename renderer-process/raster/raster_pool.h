// The `raster-N` threads, each of which starts when there is work for it, and the tiles that wait for them.
// It belongs to the compositor thread.
#pragma once

#include <array>
#include <deque>
#include <functional>
#include <memory>

#include "common/io_thread.h"
#include "common/task_scope.h"
#include "common/thread.h"
#include "renderer-process/raster/tile.h"

namespace bulkhead::raster {

class RasterPool {
 public:
  RasterPool(boost::asio::io_context& io, std::function<void()> on_tile_ready)
      : on_tile_ready_(std::move(on_tile_ready)), tasks_(io) {}

  // A tile that nobody else holds when its turn comes is not drawn.
  void request(const std::shared_ptr<Tile>& tile, bool is_on_screen);

  // Ends the threads, until the next request. No tile is wanted any more.
  void rest();

 private:
  struct Worker {
    std::deque<std::shared_ptr<Tile>> tiles;
    std::unique_ptr<IoThread> thread;  // Declared last, so it ends before the tiles are freed.
  };

  void hand_out();
  void draw_on(Worker& worker, Tile& tile, std::size_t number);
  std::shared_ptr<Tile> take_next();
  void on_drawn(Worker& worker);

  OwningThread thread_;
  std::function<void()> on_tile_ready_;
  std::deque<std::weak_ptr<Tile>> wanted_now_;
  std::deque<std::weak_ptr<Tile>> wanted_later_;
  std::size_t unreported_tiles_ = 0;
  TaskScope tasks_;
  std::array<Worker, 2> workers_;  // Two keep up with scrolling, and leave cores for the page.
};

}  // namespace bulkhead::raster
