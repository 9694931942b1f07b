// The engine's side of a call from script into a Native.

#include <fmt/core.h>
#include <js/PropertyAndElement.h>
#include <js/friend/WindowProxy.h>
#include <jsfriendapi.h>

#include <algorithm>

#include "renderer-process/js/binder.h"
#include "renderer-process/js/ce_reactions.h"
#include "renderer-process/js/collector.h"
#include "renderer-process/js/guarded_wrapper.h"
#include "renderer-process/js/realm_data.h"

namespace bulkhead::js {
namespace {

// The reserved slots of a function that we made.
constexpr std::size_t kDescriptionSlot = 0;
constexpr std::size_t kKeepAliveSlot = 1;

// Owns the Native of a function from make_function().
class Closure final : public Cell {
 public:
  BULKHEAD_INTERFACE("Closure", nullptr)

  explicit Closure(const Native& owned) : native(owned) {}

  Native native;
};

template <typename Description>
const Description& description_of(const JS::CallArgs& args) {
  return *static_cast<const Description*>(
      ::js::GetFunctionNativeReserved(&args.callee(), kDescriptionSlot).toPrivate());
}

JSObject* receiver_of(const JS::CallArgs& args) {
  if (args.thisv().isNullOrUndefined()) return JS::CurrentGlobalOrNull(context());
  if (!args.thisv().isObject()) throw type_error("Illegal invocation");
  return &args.thisv().toObject();
}

// A WindowProxy stands for its window. A window's own functions keep to that window after a navigation.
Cell& self_for(const Interface& interface, JSObject* receiver) {
  Cell* self = cell_of(receiver);
  if (self != nullptr && self->interface().is_a(interface)) [[likely]]
    return *self;
  if (self != nullptr && self->guarded_behaviour() != nullptr) {
    JSObject* global = JS::CurrentGlobalOrNull(context());
    self = ::js::ToWindowProxyIfWindow(global) == receiver ? cell_of(global)
                                                           : self->guarded_behaviour()->target();
    if (self == nullptr) throw cross_origin_error();
  }
  if (self == nullptr || !self->interface().is_a(interface)) throw type_error("Illegal invocation");
  return *self;
}

Value run_native(const Native& native, const JS::CallArgs& args) {
  // A root, as the call may take the window out of its proxy.
  const Root<Cell> self =
      native.receiver == nullptr ? nullptr : &self_for(*native.receiver, receiver_of(args));
  if (args.length() < native.required_arguments) {
    throw type_error(fmt::format("{}: {} argument(s) required, but only {} present", native.name,
                                 native.required_arguments, args.length()));
  }
  may_collect();
  const Call call(self.get(), args.array(), args.length());
  const ReactionScope reactions;
  if (has_isolated_worlds) [[unlikely]] {
    return run_for_current_world([&] { return native.run(call); });
  }
  return native.run(call);
}

bool call_native(JSContext* /*cx*/, unsigned count, JS::Value* stack) {
  const JS::CallArgs args = JS::CallArgsFromVp(count, stack);
  const auto& native = description_of<Native>(args);
  return guarded([&] {
    try {
      args.rval().set(Engine::handle(run_native(native, args)));
    } catch (const Exception& exception) {
      if (!native.type->returns_promise || exception.is_termination) throw;
      args.rval().set(Engine::handle(Promise::rejected_with(exception.value).value()));
    }
  });
}

bool call_constructor(JSContext* cx, unsigned count, JS::Value* stack) {
  const JS::CallArgs args = JS::CallArgsFromVp(count, stack);
  const auto& interface = description_of<Interface>(args);
  return guarded([&] {
    if (interface.html_constructor != nullptr && args.isConstructing() &&
        &args.newTarget().toObject() != &args.callee()) {
      args.rval().set(Engine::handle(interface.html_constructor(interface, Engine::wrap(args.newTarget()))));
      return;
    }
    if (!interface.constructor) throw type_error("Illegal constructor");
    if (!args.isConstructing()) throw type_error(fmt::format("{} must be called with 'new'", interface.name));
    const Value object = run_native(interface.constructor, args);

    if (&args.newTarget().toObject() != &args.callee()) {
      const Value subclass_prototype = Engine::wrap(args.newTarget()).get("prototype");
      if (subclass_prototype.is_object())
        checked(JS_SetPrototype(cx, ObjectOf(object), ObjectOf(subclass_prototype)));
    }
    args.rval().set(Engine::handle(object));
  });
}

// An attribute ignores a string that its enumeration does not have.
bool call_enumeration_setter(JSContext* cx, unsigned count, JS::Value* stack) {
  const JS::CallArgs args = JS::CallArgsFromVp(count, stack);
  const auto& setter = description_of<Native>(args);
  const std::span allowed(setter.type->parameters[0].enum_names, setter.type->parameters[0].count);
  bool is_allowed = false;
  const bool converted = guarded([&] {
    self_for(*setter.receiver, receiver_of(args));
    const std::string name = Engine::wrap(args.get(0)).to_string();
    is_allowed = count > 0 && std::ranges::find(allowed, name) != allowed.end();
    if (is_allowed) args[0].set(Engine::handle(Value::string(name)));
  });
  if (converted && is_allowed) return call_native(cx, count, stack);
  args.rval().setUndefined();
  return converted;
}

bool replace_attribute(JSContext* cx, unsigned count, JS::Value* stack) {
  const JS::CallArgs args = JS::CallArgsFromVp(count, stack);
  const auto& member = description_of<Member>(args);
  return guarded([&] {
    const JS::RootedObject receiver(cx, receiver_of(args));
    checked(JS_DefineProperty(cx, receiver, member.name.c_str(), args.get(0), JSPROP_ENUMERATE));
    args.rval().setUndefined();
  });
}

JSObject* new_described_function(JSNative entry, const void* description, const std::string& name,
                                 unsigned length, unsigned flags) {
  JSObject* function = JS_GetFunctionObject(
      checked(::js::NewFunctionWithReserved(context(), entry, length, flags, name.c_str())));
  ::js::SetFunctionNativeReserved(function, kDescriptionSlot,
                                  JS::PrivateValue(const_cast<void*>(description)));
  return function;
}

}  // namespace

Value Call::argument(std::size_t index) const {
  return index < count_ ? Engine::wrap(static_cast<const JS::Value*>(arguments_)[index]) : Value();
}

JSObject* new_function(const Native& native) {
  return new_described_function(call_native, &native, native.name, native.required_arguments, 0);
}

JSObject* new_constructor(const Interface& interface) {
  return new_described_function(call_constructor, &interface, interface.name,
                                interface.constructor.required_arguments, JSFUN_CONSTRUCTOR);
}

JSObject* new_setter(const Member& attribute) {
  const Native& setter = attribute.setter;
  if (attribute.kind == Member::Kind::replaceable_attribute)
    return new_described_function(replace_attribute, &attribute, setter.name, 1, 0);
  if (!setter) return nullptr;
  const std::span<const IdlType> parameters = setter.type->parameters;
  const bool takes_enumeration =
      !parameters.empty() && parameters[0].enum_names != nullptr && !parameters[0].is_nullable;
  return new_described_function(takes_enumeration ? call_enumeration_setter : call_native, &setter,
                                setter.name, 1, 0);
}

Value make_function(const Native& native) {
  const Root<Closure> closure = make<Closure>(native);
  const Value owner = closure.value();
  JSObject* function = new_function(closure->native);
  ::js::SetFunctionNativeReserved(function, kKeepAliveSlot, Engine::handle(owner));
  return Engine::wrap(function);
}

}  // namespace bulkhead::js
