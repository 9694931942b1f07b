#include "renderer-process/raster/raster_pool.h"

#include <fmt/core.h>

#include <system_error>

namespace bulkhead::raster {
namespace {

// With the next tile in hand a thread never idles, and a new urgent one still has little to wait for.
constexpr std::size_t kTilesInHand = 2;

// A small page is not worth a second thread's memory.
constexpr std::size_t kBacklogPerThread = 8;

// The compositor goes through all its tiles whenever it hears of one. So while many are waiting, it hears of
// them in batches.
constexpr std::size_t kReportsPerBacklog = 8;

}  // namespace

void RasterPool::request(const std::shared_ptr<Tile>& tile, bool is_on_screen) {
  thread_.check();
  const Tile::State wanted = is_on_screen ? Tile::State::wanted_now : Tile::State::wanted_later;
  if (tile->state >= wanted) return;
  tile->state = wanted;
  (is_on_screen ? wanted_now_ : wanted_later_).push_back(tile);
  hand_out();
}

void RasterPool::hand_out() {
  for (std::size_t index = 0; index < workers_.size(); ++index) {
    Worker& worker = workers_[index];
    if (!worker.thread && wanted_now_.size() < index * kBacklogPerThread) return;
    while (worker.tiles.size() < kTilesInHand) {
      const std::shared_ptr<Tile> tile = take_next();
      if (!tile) return;
      tile->state = Tile::State::being_drawn;
      worker.tiles.push_back(tile);
      draw_on(worker, *tile, index + 1);
    }
  }
}

void RasterPool::draw_on(Worker& worker, Tile& tile, std::size_t number) {
  const auto draw = [&tile, done = tasks_.bind([this, &worker] { on_drawn(worker); })] {
    tile.draw();
    done();
  };
  try {
    if (!worker.thread) worker.thread = std::make_unique<IoThread>(fmt::format("raster-{}", number));
  } catch (const std::system_error&) {
    return draw();  // The machine has no thread to spare.
  }
  worker.thread->post(draw);
}

std::shared_ptr<Tile> RasterPool::take_next() {
  for (auto* queue : {&wanted_now_, &wanted_later_}) {
    while (!queue->empty()) {
      std::shared_ptr<Tile> tile = queue->front().lock();
      queue->pop_front();
      if (tile && tile->state < Tile::State::being_drawn) return tile;
    }
  }
  return nullptr;
}

void RasterPool::on_drawn(Worker& worker) {
  thread_.check();
  worker.tiles.front()->state = Tile::State::ready;
  worker.tiles.pop_front();
  hand_out();
  if (++unreported_tiles_ < wanted_now_.size() / kReportsPerBacklog) return;
  unreported_tiles_ = 0;
  on_tile_ready_();
}

void RasterPool::rest() {
  thread_.check();
  wanted_now_.clear();
  wanted_later_.clear();
  for (Worker& worker : workers_) {
    worker.thread.reset();
  }
}

}  // namespace bulkhead::raster
