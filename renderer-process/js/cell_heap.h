// Owns a thread's cells, and collects them together with the engine's objects. Only this folder includes it.
//
// A collection is never incremental, so nothing changes while it runs and cells need no barriers. The
// engine's marking reaches a cell from a Root or through its wrapper. A marked cell marks its wrapper in
// turn, so the two always die together and what scripts have added to a wrapper is never lost.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <vector>

#include "renderer-process/js/cell.h"

class JSObject;

namespace bulkhead::js {

class CellHeap {
 public:
  CellHeap();
  CellHeap(const CellHeap&) = delete;
  ~CellHeap();

  static CellHeap& current() { return *current_heap; }

  // The cell's wrapper will be made in the realm of `global`.
  void adopt(Cell* cell, JSObject* global);

  // Null if the cell has none yet.
  static JSObject* wrapper_of(const Cell& cell) {
    return (cell.object_ & kHasWrapper) != 0 ? object_in_realm_of(cell) : nullptr;
  }
  static JSObject* object_in_realm_of(const Cell& cell) {
    return reinterpret_cast<JSObject*>(cell.object_ & ~kFlags);  // NOLINT(performance-no-int-to-ptr)
  }
  static void set_wrapper(const Cell& cell, JSObject* wrapper);

  // The steps of a collection, in order. Only the engine's marking tracer may be passed.
  void mark_roots(JSTracer* tracer);
  void mark(JSTracer* tracer, const Cell& cell);
  void sweep();

  // After this the next collection, the engine's last, deletes every cell.
  void drop_roots();

  std::size_t own_bytes() const { return own_bytes_; }
  std::size_t outside_bytes() const { return outside_bytes_; }

  // Whether cells have grown enough since the last collection to be worth another. The engine sees only its
  // own objects, and decides for those.
  bool is_collection_due() const { return growth_ > allowed_growth_; }
  bool is_collection_overdue() const { return growth_ > allowed_growth_ + kGrowthToFinishScript; }
  void set_allowed_growth(std::size_t bytes) { allowed_growth_ = bytes; }

 private:
  friend class Cell;

  // A collection that is due waits for the end of the task, by when more is garbage and no script is held up.
  // Only a script that allocates this much more is interrupted for it.
  static constexpr std::size_t kGrowthToFinishScript = std::size_t{16} << 20;

  static constexpr std::uintptr_t kIsAdopted = 1;  // Until then its constructor may still be running.
  static constexpr std::uintptr_t kHasWrapper = 2;
  static constexpr std::uintptr_t kIsMarked = 4;
  static constexpr std::uintptr_t kFlags = kIsAdopted | kHasWrapper | kIsMarked;

  static constinit thread_local CellHeap* current_heap;

  void count(std::size_t& total, std::size_t added, std::size_t removed);

  std::deque<Cell*> cells_;
  std::vector<const Cell*> cells_to_trace_;  // A tree can be too deep for recursion.
  bool is_tracing_ = false;
  bool has_marked_roots_ = false;
  std::size_t own_bytes_ = 0;
  std::size_t outside_bytes_ = 0;
  std::size_t growth_ = 0;
  std::size_t allowed_growth_ = 0;
};

}  // namespace bulkhead::js
