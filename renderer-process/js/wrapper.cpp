// The object that stands for a cell in scripts.

#include <js/Proxy.h>

#include "renderer-process/js/cell_heap.h"
#include "renderer-process/js/collector.h"
#include "renderer-process/js/members.h"

namespace bulkhead::js {
namespace {

// An object with a finaliser is never put in the nursery, from which it would move.
void stay_out_of_nursery(JS::GCContext* /*collector*/, JSObject* /*wrapper*/) {}

constexpr JSClassOps kWrapperOperations{.finalize = stay_out_of_nursery, .trace = trace_wrapper};
constexpr JSClass kWrapperClass{
    "Object", JSCLASS_HAS_RESERVED_SLOTS(1) | JSCLASS_FOREGROUND_FINALIZE | kWrapperClassFlag,
    &kWrapperOperations};

}  // namespace

JSObject* new_wrapper(Cell& cell) {
  const auto new_object = [&] {
    if (cell.guarded_behaviour() != nullptr) return new_guarded_wrapper();
    const JS::RootedObject prototype(context(), prototype_for(cell.interface()));
    if (cell.exotic_behaviour() != nullptr) return new_exotic_wrapper(prototype);
    return JS_NewObjectWithGivenProto(context(), &kWrapperClass, prototype);
  };
  const JS::RootedObject wrapper(context(), checked(new_object()));
  set_cell(wrapper, cell);
  if (cell.guarded_behaviour() == nullptr) define_unforgeable_members(wrapper, cell.interface());
  return wrapper;
}

void set_cell(JSObject* wrapper, const Cell& cell) {
  const JS::Value pointer = JS::PrivateValue(const_cast<Cell*>(&cell));
  if (::js::IsProxy(wrapper)) {
    ::js::SetProxyReservedSlot(wrapper, kCellSlot, pointer);
  } else {
    JS::SetReservedSlot(wrapper, kCellSlot, pointer);
  }
}

JSObject* wrapper_for(const Cell& cell) {
  if (JSObject* wrapper = CellHeap::wrapper_of(cell)) return wrapper;
  const RealmScope realm(cell);
  may_collect();
  JSObject* made = new_wrapper(const_cast<Cell&>(cell));
  // Making the prototype may have run a script's getter, which may have asked for this wrapper too.
  if (CellHeap::wrapper_of(cell) == nullptr) CellHeap::set_wrapper(cell, made);
  return CellHeap::wrapper_of(cell);
}

void trace_wrapper(JSTracer* tracer, JSObject* wrapper) {
  Tracer edges(tracer);
  edges(cell_of(wrapper));
}

void adopt(Cell* cell) {
  // A guarded cell outlives the pages that it stands for, and must not keep the realm of any of them alive.
  JSObject* global = cell->guarded_behaviour() == nullptr ? JS::CurrentGlobalOrNull(context()) : nullptr;
  CellHeap::current().adopt(cell, global != nullptr ? global : neutral_global());
}

}  // namespace bulkhead::js
