// The bridge between this folder's types and SpiderMonkey's. Only this folder includes it.
#pragma once

#include <js/Object.h>
#include <js/Proxy.h>
#include <jsapi.h>

#include <new>
#include <string>

#include "renderer-process/js/cell.h"
#include "renderer-process/js/exception.h"
#include "renderer-process/js/realm.h"

namespace bulkhead::js {

// The context of this thread's Runtime.
extern constinit thread_local JSContext* this_thread_context;

inline JSContext* context() {
  return this_thread_context;
}

// The reserved slots of a wrapper. A global has both.
inline constexpr std::size_t kCellSlot = 0;
inline constexpr std::size_t kRealmSlot = 1;

// Marks the classes of wrappers.
inline constexpr std::uint32_t kWrapperClassFlag = JSCLASS_USERBIT1;

class Engine {
 public:
  static Value wrap(const JS::Value& value) {
    Value wrapped;
    wrapped.bits_ = value.asRawBits();
    if (value.isGCThing()) wrapped.link_after(*young_ring);
    return wrapped;
  }
  static Value wrap(JSObject* object) { return wrap(JS::ObjectOrNullValue(object)); }
  static Value wrap(JSString* string) { return wrap(JS::StringValue(string)); }

  static JS::HandleValue handle(const Value& value) {
    return JS::HandleValue::fromMarkedLocation(reinterpret_cast<const JS::Value*>(&value.bits_));
  }

  static JS::Heap<JS::Value>& heap(const Traced& value) {
    return *std::launder(reinterpret_cast<JS::Heap<JS::Value>*>(const_cast<unsigned char*>(value.storage_)));
  }

  // The rings of this thread's roots, for as long as its Runtime lives.
  static void open_roots();
  static void trace_roots(JSTracer* tracer);
  static void clear_roots();

 private:
  static constinit thread_local const Value* young_ring;
};

// Null for an object that is not a wrapper.
inline Cell* cell_of(JSObject* object) {
  const JSClass* type = JS::GetClass(object);
  if ((type->flags & kWrapperClassFlag) == 0) return nullptr;
  const JS::Value& slot = type->isProxyObject() ? ::js::GetProxyReservedSlot(object, kCellSlot)
                                                : JS::GetReservedSlot(object, kCellSlot);
  return slot.isUndefined() ? nullptr : static_cast<Cell*>(slot.toPrivate());
}

// A handle to the object in a Value. The engine's roots form a stack, so a temporary one must not appear in
// the initialiser of a named one, which would outlive it.
class ObjectOf : public JS::RootedObject {
 public:
  explicit ObjectOf(const Value& value) : JS::RootedObject(context(), &Engine::handle(value).toObject()) {}
};

Exception take_pending_exception();

// For an engine call that fails with false or null.
template <typename Outcome>
Outcome checked(Outcome outcome) {
  if (!outcome) throw take_pending_exception();
  return outcome;
}

void set_pending_exception(const Exception& exception);

// For a function that the engine calls: runs `steps`, and reports their exception in the engine's way.
template <typename Steps>
bool guarded(const Steps& steps) noexcept {
  try {
    steps();
    return true;
  } catch (const Exception& exception) {
    set_pending_exception(exception);
  } catch (const std::bad_alloc&) {
    JS_ReportOutOfMemory(context());
  }
  return false;
}

JSLinearString* to_linear_string(const Value& value);
std::string to_utf8(JSString* string);

// Null for a realm that is not a page's or a worker's.
RealmHost* host_of(JSObject* global);

// A new wrapper's prototype, made on first use in the current realm.
JSObject* prototype_for(const Interface& interface);

// A global that lives as long as the Runtime. On a thread with windows it is no page's.
JSObject* neutral_global();

// The cell's own wrapper, made on first use in the cell's realm.
JSObject* wrapper_for(const Cell& cell);

// A wrapper in the current realm. It keeps the cell alive, but the cell does not know of it.
JSObject* new_wrapper(Cell& cell);
void set_cell(JSObject* wrapper, const Cell& cell);
void trace_wrapper(JSTracer* tracer, JSObject* wrapper);

JSObject* new_exotic_wrapper(JS::HandleObject prototype);
JSObject* new_guarded_wrapper();
JSObject* new_proxy_wrapper(const ::js::BaseProxyHandler& handler);
void describe_exotic_wrappers_to_compilers();

// The keys of a proxy: `length` indices, then `names`, then those of `target`, if there is one.
void append_keys(JS::MutableHandleIdVector keys, std::size_t length, const std::vector<std::string>& names,
                 JS::HandleObject target);

Exception cross_origin_error();

// `native` must outlive the function.
JSObject* new_function(const Native& native);
JSObject* new_constructor(const Interface& interface);

// Null for an attribute that is only read.
JSObject* new_setter(const Member& attribute);

}  // namespace bulkhead::js
