#include "renderer-process/js/cell.h"

#include <js/MemoryFunctions.h>
#include <js/Proxy.h>

#include "renderer-process/js/engine.h"

namespace bulkhead::js {
namespace {

constexpr JS::MemoryUse kCellMemory = JS::MemoryUse::DOMBinding;

constexpr JSClassOps kWrapperOperations{.finalize = Engine::finalize_cell, .trace = Engine::trace_cell};

// A foreground finaliser keeps a wrapper out of the nursery, and its cell's destructor on its own thread.
constexpr JSClass kWrapperClass{
    "Object", JSCLASS_HAS_RESERVED_SLOTS(1) | JSCLASS_FOREGROUND_FINALIZE | kWrapperClassFlag,
    &kWrapperOperations};

// Until it has a wrapper the collector cannot see a cell, and making the wrapper may collect.
struct UnwrappedCell {
  const Cell* cell = nullptr;

  void trace(JSTracer* tracer) const {
    Tracer edges(tracer);
    cell->trace(edges);
  }
};

const JS::Value& cell_slot(JSObject* wrapper) {
  return ::js::IsProxy(wrapper) ? ::js::GetProxyReservedSlot(wrapper, kCellSlot)
                                : JS::GetReservedSlot(wrapper, kCellSlot);
}

void set_cell_slot(JSObject* wrapper, const JS::Value& value) {
  if (::js::IsProxy(wrapper)) {
    ::js::SetProxyReservedSlot(wrapper, kCellSlot, value);
  } else {
    JS::SetReservedSlot(wrapper, kCellSlot, value);
  }
}

// Null for an isolated world's wrapper, which owns nothing.
Cell* owned_cell(JSObject* wrapper) {
  const JS::Value& slot = cell_slot(wrapper);
  return slot.isUndefined() || slot.isObject() ? nullptr : static_cast<Cell*>(slot.toPrivate());
}

}  // namespace

JSObject* new_wrapper(Cell& cell) {
  if (cell.guarded_behaviour() != nullptr) return new_guarded_wrapper();
  const JS::RootedObject prototype(context(), prototype_for(cell.interface()));
  if (cell.exotic_behaviour() != nullptr) return new_exotic_wrapper(prototype);
  return JS_NewObjectWithGivenProto(context(), &kWrapperClass, prototype);
}

void Tracer::operator()(const Cell* cell) {
  if (cell == nullptr || cell->wrapper_ == nullptr) return;
  // No barrier is needed, as collection is not incremental.
  ::js::UnsafeTraceManuallyBarrieredEdge(tracer_, &const_cast<Cell*>(cell)->wrapper_, "cell");
}

void Tracer::operator()(const Traced& value) {
  JS::TraceEdge(tracer_, &Engine::heap(value), "value");
}

void Cell::report_allocation(std::size_t bytes) {
  reported_bytes_ += bytes;
  if (wrapper_ != nullptr) JS::AddAssociatedMemory(wrapper_, bytes, kCellMemory);
}

Cell* Engine::cell_of(JSObject* object) {
  if ((JS::GetClass(object)->flags & kWrapperClassFlag) == 0) return nullptr;
  const JS::Value& slot = cell_slot(object);
  return owned_cell(slot.isObject() ? &slot.toObject() : object);
}

void Engine::attach(std::unique_ptr<Cell> cell, JSObject* wrapper, std::size_t size) {
  cell->wrapper_ = wrapper;
  cell->reported_bytes_ += size;
  JS::AddAssociatedMemory(wrapper, cell->reported_bytes_, kCellMemory);
  set_cell_slot(wrapper, JS::PrivateValue(cell.release()));
}

void Engine::stand_for(const Cell& cell, JSObject* wrapper) {
  set_cell_slot(wrapper, JS::ObjectValue(*cell.wrapper_));
}

void Engine::trace_cell(JSTracer* tracer, JSObject* wrapper) {
  Tracer edges(tracer);
  if (const Cell* cell = owned_cell(wrapper)) cell->trace(edges);
}

void Engine::finalize_cell(JS::GCContext* /*collector*/, JSObject* wrapper) {
  const std::unique_ptr<Cell> cell(owned_cell(wrapper));
  if (cell) JS::RemoveAssociatedMemory(wrapper, cell->reported_bytes_, kCellMemory);
}

void adopt(std::unique_ptr<Cell> cell, std::size_t size) {
  const JS::Rooted<UnwrappedCell> unwrapped(context(), UnwrappedCell{cell.get()});
  JSObject* wrapper = checked(new_wrapper(*cell));
  Engine::attach(std::move(cell), wrapper, size);
}

}  // namespace bulkhead::js
