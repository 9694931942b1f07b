#include "renderer-process/js/guarded_wrapper.h"

#include <js/PropertyAndElement.h>
#include <js/PropertyDescriptor.h>
#include <js/Proxy.h>
#include <js/friend/WindowProxy.h>
#include <jsfriendapi.h>

#include "renderer-process/js/realm_data.h"

namespace bulkhead::js {
namespace {

GuardedBehaviour& guard_of(JSObject* proxy) {
  return *cell_of(proxy)->guarded_behaviour();
}

// Null for another origin.
JSObject* target_of(JSObject* proxy) {
  const Cell* target = guard_of(proxy).target();
  if (target == nullptr) return nullptr;
  return has_isolated_worlds ? &Engine::handle(in_current_world(Value::wrapper_of(target))).toObject()
                             : wrapper_for(*target);
}

// Null for another origin, which may do none of what needs a target.
JSObject* target_or_throw(JSObject* proxy) {
  JSObject* target = target_of(proxy);
  if (target == nullptr) throw cross_origin_error();
  return target;
}

// Nothing if the question is for the target, and undefined if there is no such property.
std::optional<Value> guarded_property(JSObject* proxy, JS::HandleId id, bool has_target) {
  GuardedBehaviour& guard = guard_of(proxy);
  if (id.isInt() && static_cast<std::size_t>(id.toInt()) < guard.length())
    return guard.indexed_item(id.toInt());
  if (has_target) return std::nullopt;

  // The language itself looks for these, in promises and conversions.
  using enum JS::SymbolCode;
  if (id.isWellKnownSymbol(toStringTag) || id.isWellKnownSymbol(hasInstance) ||
      id.isWellKnownSymbol(isConcatSpreadable)) {
    return Value();
  }
  const std::string name = id.isString() ? to_utf8(id.toString()) : "";
  if (std::optional<Value> allowed = guard.cross_origin_get(name)) return allowed;
  if (name == "then") return Value();
  throw cross_origin_error();
}

class GuardedHandler final : public ::js::BaseProxyHandler {
 public:
  constexpr GuardedHandler() : BaseProxyHandler(&kFamily) {}

  bool get(JSContext* cx, JS::HandleObject proxy, JS::HandleValue receiver, JS::HandleId id,
           JS::MutableHandleValue result) const override {
    return guarded([&] {
      const JS::RootedObject target(cx, target_of(proxy));
      if (const std::optional<Value> value = guarded_property(proxy, id, target != nullptr))
        return result.set(Engine::handle(*value));
      checked(JS_ForwardGetPropertyTo(cx, target, id, receiver, result));
    });
  }

  bool getOwnPropertyDescriptor(
      JSContext* cx, JS::HandleObject proxy, JS::HandleId id,
      JS::MutableHandle<mozilla::Maybe<JS::PropertyDescriptor>> descriptor) const override {
    return guarded([&] {
      const JS::RootedObject target(cx, target_of(proxy));
      if (const std::optional<Value> value = guarded_property(proxy, id, target != nullptr)) {
        JS::PropertyAttributes attributes{JS::PropertyAttribute::Configurable};
        if (id.isInt()) attributes += JS::PropertyAttribute::Enumerable;
        return descriptor.set(
            mozilla::Some(JS::PropertyDescriptor::Data(Engine::handle(*value), attributes)));
      }
      checked(JS_GetOwnPropertyDescriptorById(cx, target, id, descriptor));
    });
  }

  bool set(JSContext* cx, JS::HandleObject proxy, JS::HandleId id, JS::HandleValue value,
           JS::HandleValue receiver, JS::ObjectOpResult& result) const override {
    return guarded([&] {
      if (const JS::RootedObject target(cx, target_of(proxy)); target) {
        checked(JS_ForwardSetPropertyTo(cx, target, id, value, receiver, result));
        return;
      }
      if (!id.isString() || !guard_of(proxy).cross_origin_set(to_utf8(id.toString()), Engine::wrap(value))) {
        throw cross_origin_error();
      }
      result.succeed();
    });
  }

  bool defineProperty(JSContext* cx, JS::HandleObject proxy, JS::HandleId id,
                      JS::Handle<JS::PropertyDescriptor> descriptor,
                      JS::ObjectOpResult& result) const override {
    return guarded([&] {
      const JS::RootedObject target(cx, target_or_throw(proxy));
      checked(id.isInt() ? result.failReadOnly() : JS_DefinePropertyById(cx, target, id, descriptor, result));
    });
  }

  bool delete_(JSContext* cx, JS::HandleObject proxy, JS::HandleId id,
               JS::ObjectOpResult& result) const override {
    return guarded([&] {
      checked(JS_DeletePropertyById(cx, JS::RootedObject(cx, target_or_throw(proxy)), id, result));
    });
  }

  bool ownPropertyKeys(JSContext* cx, JS::HandleObject proxy, JS::MutableHandleIdVector keys) const override {
    return guarded([&] {
      GuardedBehaviour& guard = guard_of(proxy);
      const JS::RootedObject target(cx, target_of(proxy));
      append_keys(keys, guard.length(), target ? std::vector<std::string>() : guard.cross_origin_names(),
                  target);
    });
  }

  bool getPrototype(JSContext* cx, JS::HandleObject proxy, JS::MutableHandleObject prototype) const override {
    return guarded([&] {
      const JS::RootedObject target(cx, target_of(proxy));
      prototype.set(nullptr);
      if (target) checked(JS_GetPrototype(cx, target, prototype));
    });
  }

  bool getPrototypeIfOrdinary(JSContext* /*cx*/, JS::HandleObject /*proxy*/, bool* is_ordinary,
                              JS::MutableHandleObject /*prototype*/) const override {
    *is_ordinary = false;
    return true;
  }

  bool setPrototype(JSContext* /*cx*/, JS::HandleObject /*proxy*/, JS::HandleObject /*prototype*/,
                    JS::ObjectOpResult& result) const override {
    return result.failCantSetProto();
  }

  bool preventExtensions(JSContext* /*cx*/, JS::HandleObject /*proxy*/,
                         JS::ObjectOpResult& result) const override {
    return result.failCantPreventExtensions();
  }

  bool isExtensible(JSContext* /*cx*/, JS::HandleObject /*proxy*/, bool* extensible) const override {
    *extensible = true;
    return true;
  }

  void trace(JSTracer* tracer, JSObject* proxy) const override { trace_wrapper(tracer, proxy); }
  bool finalizeInBackground(const JS::Value& /*unused*/) const override { return false; }

 private:
  static constexpr char kFamily = 0;
};

constexpr GuardedHandler kGuardedHandler;

}  // namespace

Exception cross_origin_error() {
  return dom_exception("SecurityError", "blocked access to a frame of another origin");
}

JSObject* new_guarded_wrapper() {
  return new_proxy_wrapper(kGuardedHandler);
}

void set_window_proxy(const Cell& global, const Cell& proxy) {
  const RealmScope realm(global);
  const Value wrapper = Value::of(&proxy);
  ::js::SetWindowProxy(context(), ObjectOf(Value::wrapper_of(&global)), ObjectOf(wrapper));
}

Value method_of(const Interface& interface, const char* name) {
  return Engine::wrap(prototype_for(interface)).get(name);
}

}  // namespace bulkhead::js
