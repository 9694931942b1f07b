#include "renderer-process/js/cell_heap.h"

#include <js/Interrupt.h>

#include <algorithm>
#include <limits>

#include "renderer-process/js/engine.h"
#include "renderer-process/js/small_blocks.h"

namespace bulkhead::js {

constinit thread_local CellHeap* CellHeap::current_heap = nullptr;
constinit thread_local detail::CellLink* detail::root_links = nullptr;
constinit thread_local detail::CellLink* detail::weak_links = nullptr;

CellHeap::CellHeap() {
  current_heap = this;
}

CellHeap::~CellHeap() {
  current_heap = nullptr;
  free_spare_slabs();
}

void CellHeap::adopt(Cell* cell, JSObject* global) {
  cells_.push_back(cell);
  cell->object_ = reinterpret_cast<std::uintptr_t>(global) | kIsAdopted;
}

void CellHeap::set_wrapper(const Cell& cell, JSObject* wrapper) {
  cell.object_ = reinterpret_cast<std::uintptr_t>(wrapper) | kIsAdopted | kHasWrapper;
}

void CellHeap::mark_roots(JSTracer* tracer) {
  has_marked_roots_ = true;
  for (const detail::CellLink* root = detail::root_links; root != nullptr; root = root->next_) {
    mark(tracer, *root->cell_);
  }
}

void CellHeap::mark(JSTracer* tracer, const Cell& cell) {
  if ((cell.object_ & (kIsAdopted | kIsMarked)) != kIsAdopted) return;
  cell.object_ |= kIsMarked;
  cells_to_trace_.push_back(&cell);
  if (is_tracing_) return;

  is_tracing_ = true;
  Tracer edges(tracer);
  const JSObject* last_marked =
      nullptr;  // Most cells have no wrapper, and the same global as their neighbours.
  while (!cells_to_trace_.empty()) {
    const Cell& next = *cells_to_trace_.back();
    cells_to_trace_.pop_back();
    // The object never moves: it is not in the nursery, and the heap is not compacted.
    if (JSObject* object = object_in_realm_of(next); object != nullptr && object != last_marked) {
      ::js::UnsafeTraceManuallyBarrieredEdge(tracer, &object, "wrapper or global");
      last_marked = object;
    }
    next.trace(edges);
  }
  is_tracing_ = false;
}

void CellHeap::sweep() {
  if (!std::exchange(has_marked_roots_, false)) return;
  for (detail::CellLink* weak = detail::weak_links; weak != nullptr; weak = weak->next_) {
    if ((weak->cell_->object_ & (kIsAdopted | kIsMarked)) == kIsAdopted) weak->unlink();
  }
  std::erase_if(cells_, [](const Cell* cell) {
    const bool is_garbage = (cell->object_ & kIsMarked) == 0;
    cell->object_ &= ~kIsMarked;
    if (is_garbage) delete cell;
    return is_garbage;
  });
  cells_to_trace_.shrink_to_fit();
  growth_ = 0;
}

void CellHeap::drop_roots() {
  while (detail::root_links != nullptr) {
    detail::root_links->unlink();
  }
  has_marked_roots_ = true;
}

void CellHeap::count(std::size_t& total, std::size_t added, std::size_t removed) {
  const bool was_overdue = is_collection_overdue();
  total += added - removed;
  growth_ += added;
  growth_ -= std::min(growth_, removed);
  if (!was_overdue && is_collection_overdue()) JS_RequestInterruptCallback(context());
}

Cell::~Cell() {
  if (outside_bytes_ != 0) set_outside_bytes(0);
}

void* Cell::operator new(std::size_t size) {
  void* memory = allocate_block(size);
  CellHeap& heap = CellHeap::current();
  heap.count(heap.own_bytes_, size, 0);
  return memory;
}

void Cell::operator delete(void* memory, std::size_t size) {
  CellHeap& heap = CellHeap::current();
  heap.count(heap.own_bytes_, 0, size);
  free_block(memory, size);
}

void Cell::set_outside_bytes(std::size_t bytes) {
  bytes = std::min<std::size_t>(bytes, std::numeric_limits<std::uint32_t>::max());
  CellHeap& heap = CellHeap::current();
  heap.count(heap.outside_bytes_, bytes, std::exchange(outside_bytes_, bytes));
}

// Values in the nursery are found through Traced's own barrier, so only marking concerns cells.
void Tracer::operator()(const Cell* cell) {
  if (cell != nullptr && tracer_->isMarkingTracer()) CellHeap::current().mark(tracer_, *cell);
}

void Tracer::operator()(const Traced& value) {
  JS::TraceEdge(tracer_, &Engine::heap(value), "value");
}

}  // namespace bulkhead::js
