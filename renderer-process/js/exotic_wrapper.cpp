// The wrapper of a cell with an ExoticBehaviour: a proxy in front of a plain object, which has the prototype
// and whatever properties scripts add. https://webidl.spec.whatwg.org/#js-legacy-platform-objects

#include <js/PropertyAndElement.h>
#include <js/Proxy.h>
#include <js/Wrapper.h>
#include <jsfriendapi.h>

#include <utility>

#include "renderer-process/js/realm_data.h"

namespace bulkhead::js {
namespace {

using MaybeDescriptor = JS::MutableHandle<mozilla::Maybe<JS::PropertyDescriptor>>;

ExoticBehaviour& behaviour_of(JSObject* proxy) {
  return *Engine::cell_of(proxy)->exotic_behaviour();
}

bool is_writable_name(JSObject* proxy, JS::HandleId id) {
  return !id.isSymbol() && behaviour_of(proxy).has_writable_names();
}

std::string name_of(JS::HandleId id) {
  return Engine::wrap(::js::IdToValue(id)).to_string();
}

Value find_page_item(JS::HandleObject proxy, JS::HandleId id) {
  ExoticBehaviour& behaviour = behaviour_of(proxy);
  if (is_writable_name(proxy, id)) return behaviour.named_item(name_of(id));
  if (id.isInt()) return behaviour.indexed_item(id.toInt());
  if (id.isSymbol()) return {};
  if (behaviour.names_hide_properties()) return behaviour.named_item(name_of(id));

  // A read-only name never hides a real property.
  const JS::RootedObject target(context(), ::js::GetProxyTargetObject(proxy));
  bool is_hidden = false;
  checked(JS_HasPropertyById(context(), target, id, &is_hidden));
  return is_hidden ? Value() : behaviour.named_item(name_of(id));
}

// The item that `id` names, or undefined.
Value find_item(JS::HandleObject proxy, JS::HandleId id) {
  if (!has_isolated_worlds) return find_page_item(proxy, id);
  return run_for_current_world([&] { return find_page_item(proxy, id); });
}

// For steps that change the cell, and so may make other cells.
bool change_items(const std::function<void()>& steps) {
  return guarded([&] {
    const RealmScope scope(Engine::wrap(page_global_of(JS::CurrentGlobalOrNull(context()))));
    steps();
  });
}

class ExoticHandler final : public ::js::ForwardingProxyHandler {
 public:
  constexpr ExoticHandler() : ForwardingProxyHandler(&kFamily) {}

  bool getOwnPropertyDescriptor(JSContext* cx, JS::HandleObject proxy, JS::HandleId id,
                                MaybeDescriptor descriptor) const override {
    return guarded([&] {
      const Value item = find_item(proxy, id);
      if (item.is_undefined()) {
        checked(ForwardingProxyHandler::getOwnPropertyDescriptor(cx, proxy, id, descriptor));
        return;
      }
      JS::PropertyAttributes attributes{JS::PropertyAttribute::Configurable};
      if (id.isInt() || is_writable_name(proxy, id)) attributes += JS::PropertyAttribute::Enumerable;
      if (!id.isInt() || is_writable_name(proxy, id)) attributes += JS::PropertyAttribute::Writable;
      descriptor.set(mozilla::Some(JS::PropertyDescriptor::Data(Engine::handle(item), attributes)));
    });
  }

  bool get(JSContext* cx, JS::HandleObject proxy, JS::HandleValue receiver, JS::HandleId id,
           JS::MutableHandleValue result) const override {
    const ExoticBehaviour& behaviour = behaviour_of(proxy);
    const bool items_come_first =
        id.isInt() || behaviour.has_writable_names() || behaviour.names_hide_properties();
    return guarded([&] {
      result.set(items_come_first ? Engine::handle(find_item(proxy, id)).get() : JS::UndefinedValue());
      if (result.isUndefined()) checked(ForwardingProxyHandler::get(cx, proxy, receiver, id, result));
      if (result.isUndefined() && !items_come_first) result.set(Engine::handle(find_item(proxy, id)));
    });
  }

  bool defineProperty(JSContext* cx, JS::HandleObject proxy, JS::HandleId id,
                      JS::Handle<JS::PropertyDescriptor> descriptor,
                      JS::ObjectOpResult& result) const override {
    if (!is_writable_name(proxy, id)) {
      return id.isInt() ? result.failReadOnly()
                        : ForwardingProxyHandler::defineProperty(cx, proxy, id, descriptor, result);
    }
    if (!descriptor.hasValue()) return result.failNotDataDescriptor();
    return change_items(
               [&] { behaviour_of(proxy).set_named_item(name_of(id), Engine::wrap(descriptor.value())); }) &&
           result.succeed();
  }

  bool delete_(JSContext* cx, JS::HandleObject proxy, JS::HandleId id,
               JS::ObjectOpResult& result) const override {
    if (id.isInt() && std::cmp_less(id.toInt(), behaviour_of(proxy).length())) return result.failCantDelete();
    if (!is_writable_name(proxy, id)) return ForwardingProxyHandler::delete_(cx, proxy, id, result);
    return change_items([&] { behaviour_of(proxy).delete_named_item(name_of(id)); }) && result.succeed();
  }

  bool ownPropertyKeys(JSContext* cx, JS::HandleObject proxy, JS::MutableHandleIdVector keys) const override {
    return guarded([&] {
      ExoticBehaviour& behaviour = behaviour_of(proxy);
      append_keys(keys, behaviour.length(), behaviour.names(),
                  JS::RootedObject(cx, ::js::GetProxyTargetObject(proxy)));
    });
  }

  // The base class derives these from the operations above, where the forwarding one would bypass them.
  // NOLINTBEGIN(bugprone-parent-virtual-call)
  bool has(JSContext* cx, JS::HandleObject proxy, JS::HandleId id, bool* found) const override {
    return BaseProxyHandler::has(cx, proxy, id, found);
  }
  bool hasOwn(JSContext* cx, JS::HandleObject proxy, JS::HandleId id, bool* found) const override {
    return BaseProxyHandler::hasOwn(cx, proxy, id, found);
  }
  bool set(JSContext* cx, JS::HandleObject proxy, JS::HandleId id, JS::HandleValue value,
           JS::HandleValue receiver, JS::ObjectOpResult& result) const override {
    bool is_stored = false;
    const auto store = [&] {
      is_stored = behaviour_of(proxy).set_indexed_item(id.toInt(), Engine::wrap(value));
    };
    if (id.isInt() && !change_items(store)) return false;
    return is_stored ? result.succeed() : BaseProxyHandler::set(cx, proxy, id, value, receiver, result);
  }
  bool getOwnEnumerablePropertyKeys(JSContext* cx, JS::HandleObject proxy,
                                    JS::MutableHandleIdVector keys) const override {
    return BaseProxyHandler::getOwnEnumerablePropertyKeys(cx, proxy, keys);
  }
  bool enumerate(JSContext* cx, JS::HandleObject proxy, JS::MutableHandleIdVector keys) const override {
    return BaseProxyHandler::enumerate(cx, proxy, keys);
  }
  // NOLINTEND(bugprone-parent-virtual-call)

  bool preventExtensions(JSContext* /*cx*/, JS::HandleObject /*proxy*/,
                         JS::ObjectOpResult& result) const override {
    return result.failCantPreventExtensions();
  }

  void trace(JSTracer* tracer, JSObject* proxy) const override { Engine::trace_cell(tracer, proxy); }
  void finalize(JS::GCContext* collector, JSObject* proxy) const override {
    Engine::finalize_cell(collector, proxy);
  }
  bool finalizeInBackground(const JS::Value& /*target*/) const override { return false; }

 private:
  static constexpr char kFamily = 0;
};

constexpr ExoticHandler kExoticHandler;

namespace js = ::js;  // For the engine's macro.
const JSClass kProxyWrapperClass =
    PROXY_CLASS_DEF("Object", JSCLASS_HAS_RESERVED_SLOTS(1) | kWrapperClassFlag);

}  // namespace

JSObject* new_exotic_wrapper(JS::HandleObject prototype) {
  return new_proxy_wrapper(kExoticHandler,
                           Engine::wrap(checked(JS_NewObjectWithGivenProto(context(), nullptr, prototype))));
}

JSObject* new_proxy_wrapper(const ::js::BaseProxyHandler& handler, const Value& target) {
  return ::js::NewProxyObject(context(), &handler, Engine::handle(target), nullptr,
                              ::js::ProxyOptions().setClass(&kProxyWrapperClass).setLazyProto(true));
}

void append_keys(JS::MutableHandleIdVector keys, std::size_t length, const std::vector<std::string>& names,
                 JS::HandleObject target) {
  for (std::size_t i = 0; i < length; ++i) {
    checked(keys.append(JS::PropertyKey::Int(static_cast<std::int32_t>(i))));
  }
  JS::RootedId id(context());
  for (const std::string& name : names) {
    checked(JS_ValueToId(context(), Engine::handle(Value::string(name)), &id) && keys.append(id));
  }
  if (!target) return;
  JS::RootedIdVector own(context());
  checked(::js::GetPropertyKeys(context(), target, JSITER_OWNONLY | JSITER_HIDDEN | JSITER_SYMBOLS, &own) &&
          keys.appendAll(own));
}

}  // namespace bulkhead::js
