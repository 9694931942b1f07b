#include "renderer-process/js/observable_array.h"

#include <js/Array.h>
#include <js/PropertyAndElement.h>
#include <js/Wrapper.h>

#include "renderer-process/js/engine.h"
#include "renderer-process/js/members.h"

namespace bulkhead::js {
namespace {

constexpr char kObservableArrayFamily = 0;
constexpr std::size_t kOwnerSlot = 0;

}  // namespace

// An assignment reaches defineProperty(), since the proxy is its receiver.
class ObservableArrayHandler final : public ::js::ForwardingProxyHandler {
 public:
  constexpr ObservableArrayHandler() : ForwardingProxyHandler(&kObservableArrayFamily) {}

  bool defineProperty(JSContext* cx, JS::HandleObject proxy, JS::HandleId id,
                      JS::Handle<JS::PropertyDescriptor> descriptor,
                      JS::ObjectOpResult& result) const override {
    if (!id.isInt() && name_of_key(id) != "length")
      return ForwardingProxyHandler::defineProperty(cx, proxy, id, descriptor, result);
    if (!descriptor.hasValue()) return result.failNotDataDescriptor();
    return guarded([&] {
      ObservableArray& owner = owner_of(proxy);
      const Value value = Engine::wrap(descriptor.value());
      const bool is_done = id.isInt() ? set_item(owner, static_cast<std::size_t>(id.toInt()), value)
                                      : set_length(owner, value);
      return is_done ? result.succeed() : result.failBadIndex();
    });
  }

  // Only the last item can be deleted.
  bool delete_(JSContext* cx, JS::HandleObject proxy, JS::HandleId id,
               JS::ObjectOpResult& result) const override {
    if (!id.isInt()) return ForwardingProxyHandler::delete_(cx, proxy, id, result);
    ObservableArray& owner = owner_of(proxy);
    if (static_cast<std::size_t>(id.toInt()) + 1 != owner.items_.size()) return result.failCantDelete();
    return guarded([&] { set_length(owner, Value::number(id.toInt())); }) && result.succeed();
  }

  bool preventExtensions(JSContext* /*cx*/, JS::HandleObject /*proxy*/,
                         JS::ObjectOpResult& result) const override {
    return result.failCantPreventExtensions();
  }

 private:
  static ObservableArray& owner_of(JSObject* proxy) {
    return static_cast<ObservableArray&>(*cell_of(&::js::GetProxyReservedSlot(proxy, kOwnerSlot).toObject()));
  }

  static bool set_item(ObservableArray& owner, std::size_t index, const Value& value) {
    if (index > owner.items_.size()) return false;
    Cell& item = owner.checked_item(value);
    if (index == owner.items_.size()) owner.items_.emplace_back();
    owner.items_[index] = &item;
    owner.items_changed();
    owner.target_.get().define(Value::number(static_cast<double>(index)), value);
    return true;
  }

  static bool set_length(ObservableArray& owner, const Value& value) {
    const double number = value.to_number();
    const auto length = static_cast<std::uint32_t>(Value::number(number).to_int32());
    if (length != number) throw range_error("that is not the length of an array");
    if (length > owner.items_.size()) return false;
    owner.items_.resize(length);
    owner.items_changed();
    return checked(JS::SetArrayLength(context(), ObjectOf(owner.target_.get()), length));
  }
};

Value ObservableArray::array() {
  static constexpr ObservableArrayHandler kHandler;
  if (proxy_.get().is_object()) return proxy_.get();
  const Value owner = Value::of(this);
  const Value target = Value::array({});
  JSObject* proxy = checked(::js::NewProxyObject(context(), &kHandler, Engine::handle(target), nullptr,
                                                 ::js::ProxyOptions().setLazyProto(true)));
  ::js::SetProxyReservedSlot(proxy, kOwnerSlot, Engine::handle(owner));
  proxy_ = Engine::wrap(proxy);
  target_ = target;
  fill_target();
  return proxy_.get();
}

void ObservableArray::assign(std::span<const Value> values) {
  std::vector<Cell*> items;
  items.reserve(values.size());
  for (const Value& value : values) {
    items.push_back(&checked_item(value));
  }
  items_ = std::move(items);
  items_changed();
  if (target_.get().is_object()) fill_target();
}

void ObservableArray::fill_target() const {
  const Value target = target_.get();
  checked(JS::SetArrayLength(context(), ObjectOf(target), 0));
  for (std::size_t at = 0; at < items_.size(); ++at) {
    target.define(Value::number(static_cast<double>(at)), Value::of(items_[at]));
  }
}

}  // namespace bulkhead::js
