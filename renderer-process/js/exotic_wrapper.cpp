// The wrapper of a cell with an ExoticBehaviour: https://webidl.spec.whatwg.org/#js-legacy-platform-objects
//
// It is what the engine calls a DOM proxy. Its prototype is an ordinary one, and the properties that scripts
// add are on an "expando" object in its private slot. Knowing that, the compilers cache `list.length` and
// `document.createElement` as they would for a plain object.

#include <js/PropertyAndElement.h>
#include <js/Proxy.h>
#include <js/friend/DOMProxy.h>
#include <jsfriendapi.h>

#include <optional>
#include <utility>

#include "renderer-process/js/ce_reactions.h"
#include "renderer-process/js/realm_data.h"

namespace bulkhead::js {
namespace {

using MaybeDescriptor = mozilla::Maybe<JS::PropertyDescriptor>;

constexpr char kExoticFamily = 0;

// A property's key, and what it means to one wrapper.
class Property {
 public:
  Property(JS::HandleObject proxy, JS::HandleId id)
      : behaviour(*cell_of(proxy)->exotic_behaviour()),
        is_writable_name(!id.isSymbol() && behaviour.has_writable_names()),
        proxy_(proxy),
        id_(id) {
    if (is_writable_name) return;
    std::uint32_t large = 0;
    if (id.isInt()) index = id.toInt();
    if (id.isString() && ::js::StringIsArrayIndex(id.toLinearString(), &large)) index = large;
  }

  std::string name() const { return Engine::wrap(::js::IdToValue(id_)).to_wtf8(); }

  // The item of this index or name, even if a property hides it. Undefined if there is none.
  Value item() const {
    if (id_.isSymbol()) return {};
    const auto find = [this] {
      return index ? behaviour.indexed_item(*index) : behaviour.named_item(name());
    };
    return has_isolated_worlds ? run_for_current_world(find) : find();
  }

  // https://webidl.spec.whatwg.org/#dfn-named-property-visibility
  Value visible_item() const {
    if (index || is_writable_name) return item();
    return is_added() || (!behaviour.names_hide_properties() && is_inherited()) ? Value() : item();
  }

  // Whether a script has put a property with this key on the wrapper.
  bool is_added() const {
    const JS::RootedObject holder(context(), expando());
    bool found = false;
    if (holder) checked(JS_HasOwnPropertyById(context(), holder, id_, &found));
    return found;
  }

  bool is_inherited() const {
    const JS::RootedObject holder(context(), ::js::GetStaticPrototype(proxy_));
    bool found = false;
    if (holder) checked(JS_HasPropertyById(context(), holder, id_, &found));
    return found;
  }

  // Null until a script adds a property.
  JSObject* expando() const {
    const JS::Value& slot = ::js::GetProxyPrivate(proxy_);
    return slot.isObject() ? &slot.toObject() : nullptr;
  }

  // https://webidl.spec.whatwg.org/#LegacyPlatformObjectGetOwnProperty
  void describe(bool ignores_names, JS::MutableHandle<MaybeDescriptor> descriptor) const {
    descriptor.reset();
    const Value found = ignores_names && !index ? Value() : visible_item();
    if (found.is_undefined()) {
      const JS::RootedObject holder(context(), expando());
      if (holder) checked(JS_GetOwnPropertyDescriptorById(context(), holder, id_, descriptor));
      return;
    }
    JS::PropertyAttributes attributes{JS::PropertyAttribute::Configurable};
    if (index || behaviour.has_enumerable_names()) attributes += JS::PropertyAttribute::Enumerable;
    if (index ? behaviour.has_writable_indices() : is_writable_name)
      attributes += JS::PropertyAttribute::Writable;
    descriptor.set(mozilla::Some(JS::PropertyDescriptor::Data(Engine::handle(found), attributes)));
  }

  ExoticBehaviour& behaviour;
  const bool is_writable_name;
  std::optional<std::uint32_t> index;

 private:
  JS::HandleObject proxy_;
  JS::HandleId id_;
};

// For steps that change the cell, and so may make other cells.
template <typename Steps>
auto in_page_realm(const Steps& steps) {
  const RealmScope scope(Engine::wrap(page_global_of(JS::CurrentGlobalOrNull(context()))));
  const ReactionScope reactions;
  return steps();
}

class ExoticHandler final : public ::js::BaseProxyHandler {
 public:
  constexpr ExoticHandler() : BaseProxyHandler(&kExoticFamily) {}

  bool getOwnPropertyDescriptor(JSContext* /*cx*/, JS::HandleObject proxy, JS::HandleId id,
                                JS::MutableHandle<MaybeDescriptor> descriptor) const override {
    return guarded([&] { Property(proxy, id).describe(false, descriptor); });
  }

  bool get(JSContext* cx, JS::HandleObject proxy, JS::HandleValue receiver, JS::HandleId id,
           JS::MutableHandleValue result) const override {
    return guarded([&] {
      const Property property(proxy, id);
      const Value item = property.visible_item();
      result.set(Engine::handle(item));
      if (!item.is_undefined()) return;
      const JS::RootedObject holder(
          cx, property.is_added() ? property.expando() : ::js::GetStaticPrototype(proxy));
      if (holder) checked(JS_ForwardGetPropertyTo(cx, holder, id, receiver, result));
    });
  }

  // https://webidl.spec.whatwg.org/#legacy-platform-object-set
  bool set(JSContext* cx, JS::HandleObject proxy, JS::HandleId id, JS::HandleValue value,
           JS::HandleValue receiver, JS::ObjectOpResult& result) const override {
    return guarded([&] {
      const Property property(proxy, id);
      const auto store = [&] {
        return property.behaviour.set_indexed_item(*property.index, Engine::wrap(value));
      };
      if (property.index && receiver == JS::ObjectValue(*proxy) && in_page_realm(store)) {
        result.succeed();
        return;
      }
      JS::Rooted<MaybeDescriptor> own(cx);
      property.describe(!property.is_writable_name, &own);
      checked(::js::SetPropertyIgnoringNamedGetter(cx, proxy, id, value, receiver, own, result));
    });
  }

  // https://webidl.spec.whatwg.org/#legacy-platform-object-defineownproperty
  bool defineProperty(JSContext* cx, JS::HandleObject proxy, JS::HandleId id,
                      JS::Handle<JS::PropertyDescriptor> descriptor,
                      JS::ObjectOpResult& result) const override {
    return guarded([&] {
      const Property property(proxy, id);
      if (property.index || property.is_writable_name) {
        if (!descriptor.isDataDescriptor()) return result.failNotDataDescriptor();
        const Value value = descriptor.hasValue() ? Engine::wrap(descriptor.value()) : Value();
        const bool is_stored = in_page_realm([&] {
          if (property.index) return property.behaviour.set_indexed_item(*property.index, value);
          property.behaviour.set_named_item(property.name(), value);
          return true;
        });
        return is_stored ? result.succeed() : result.failNoIndexedSetter();
      }
      if (!property.is_added() && !property.item().is_undefined()) return result.failNoNamedSetter();
      const JS::RootedObject holder(cx, expando_for(proxy));
      return checked(JS_DefinePropertyById(cx, holder, id, descriptor, result));
    });
  }

  // https://webidl.spec.whatwg.org/#legacy-platform-object-delete
  bool delete_(JSContext* cx, JS::HandleObject proxy, JS::HandleId id,
               JS::ObjectOpResult& result) const override {
    return guarded([&] {
      const Property property(proxy, id);
      if (property.is_writable_name) {
        in_page_realm([&] { property.behaviour.delete_named_item(property.name()); });
        return result.succeed();
      }
      if (!property.visible_item().is_undefined()) return result.failCantDelete();
      const JS::RootedObject holder(cx, property.expando());
      return holder ? checked(JS_DeletePropertyById(cx, holder, id, result)) : result.succeed();
    });
  }

  // https://webidl.spec.whatwg.org/#legacy-platform-object-ownpropertykeys
  bool ownPropertyKeys(JSContext* cx, JS::HandleObject proxy, JS::MutableHandleIdVector keys) const override {
    return guarded([&] {
      ExoticBehaviour& behaviour = *cell_of(proxy)->exotic_behaviour();
      std::vector<std::string> names = behaviour.names();
      JS::RootedId id(cx);
      std::erase_if(names, [&](const std::string& name) {
        checked(JS_ValueToId(cx, Engine::handle(Value::string(name)), &id));
        const Property property(proxy, id);
        if (property.is_writable_name) return false;
        return property.index || property.is_added() ||
               (!behaviour.names_hide_properties() && property.is_inherited());
      });
      const JS::Value slot = ::js::GetProxyPrivate(proxy);
      const JS::RootedObject expando(cx, slot.isObject() ? &slot.toObject() : nullptr);
      append_keys(keys, behaviour.length(), names, expando);
    });
  }

  bool getPrototypeIfOrdinary(JSContext* /*cx*/, JS::HandleObject proxy, bool* is_ordinary,
                              JS::MutableHandleObject prototype) const override {
    *is_ordinary = true;
    prototype.set(::js::GetStaticPrototype(proxy));
    return true;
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
  bool finalizeInBackground(const JS::Value& /*expando*/) const override { return false; }

 private:
  static JSObject* expando_for(JS::HandleObject proxy) {
    if (!::js::GetProxyPrivate(proxy).isObject()) {
      JSObject* expando = checked(JS_NewObjectWithGivenProto(context(), nullptr, nullptr));
      ::js::SetProxyPrivate(proxy, JS::ObjectValue(*expando));
    }
    return &::js::GetProxyPrivate(proxy).toObject();
  }
};

constexpr ExoticHandler kExoticHandler;

// Tells the compilers whether the wrapper could ever hide its prototypes' property of this name.
JS::DOMProxyShadowsResult find_what_shadows(JSContext* /*cx*/, JS::HandleObject proxy, JS::HandleId id) {
  using enum JS::DOMProxyShadowsResult;
  JS::DOMProxyShadowsResult answer = ShadowCheckFailed;
  guarded([&] {
    const Property property(proxy, id);
    if (property.index || property.is_writable_name || property.behaviour.names_hide_properties()) {
      answer = Shadows;
    } else {
      answer = property.is_added() ? ShadowsViaDirectExpando : DoesntShadow;
    }
  });
  return answer;
}

namespace js = ::js;  // For the engine's macro.
const JSClass kProxyWrapperClass =
    PROXY_CLASS_DEF("Object", JSCLASS_HAS_RESERVED_SLOTS(1) | kWrapperClassFlag);

}  // namespace

void describe_exotic_wrappers_to_compilers() {
  JS::SetDOMProxyInformation(&kExoticFamily, find_what_shadows, nullptr);
}

JSObject* new_exotic_wrapper(JS::HandleObject prototype) {
  return ::js::NewProxyObject(context(), &kExoticHandler, JS::UndefinedHandleValue, prototype,
                              ::js::ProxyOptions().setClass(&kProxyWrapperClass));
}

JSObject* new_proxy_wrapper(const ::js::BaseProxyHandler& handler) {
  return ::js::NewProxyObject(context(), &handler, JS::UndefinedHandleValue, nullptr,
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
