#include "renderer-process/js/reflection.h"

#include <js/PropertyAndElement.h>
#include <js/PropertyDescriptor.h>
#include <js/Symbol.h>
#include <jsfriendapi.h>

#include "renderer-process/js/engine.h"

namespace bulkhead::js {
namespace {

OwnProperty own_property(std::string name, const JS::PropertyDescriptor& descriptor) {
  OwnProperty property{.name = std::move(name),
                       .is_accessor = descriptor.isAccessorDescriptor(),
                       .is_enumerable = descriptor.enumerable(),
                       .is_configurable = descriptor.configurable()};
  if (!property.is_accessor) {
    property.value = Engine::wrap(descriptor.value());
    property.is_writable = descriptor.writable();
    return property;
  }
  if (descriptor.getter() != nullptr) property.getter = Engine::wrap(descriptor.getter());
  if (descriptor.setter() != nullptr) property.setter = Engine::wrap(descriptor.setter());
  return property;
}

}  // namespace

std::vector<OwnProperty> own_properties(const Value& object) {
  JS::RootedIdVector ids(context());
  checked(::js::GetPropertyKeys(context(), ObjectOf(object), JSITER_OWNONLY | JSITER_HIDDEN, &ids));
  std::vector<OwnProperty> properties;
  JS::Rooted<mozilla::Maybe<JS::PropertyDescriptor>> descriptor(context());
  for (std::size_t i = 0; i < ids.length(); ++i) {
    std::string name = Engine::wrap(::js::IdToValue(ids[i])).to_string();
    checked(JS_GetOwnPropertyDescriptorById(context(), ObjectOf(object), ids[i], &descriptor));
    if (descriptor.get().isSome()) properties.push_back(own_property(std::move(name), *descriptor.get()));
  }
  return properties;
}

Value prototype_of(const Value& object) {
  JS::RootedObject prototype(context());
  checked(JS_GetPrototype(context(), ObjectOf(object), &prototype));
  return Engine::wrap(prototype.get());
}

std::string describe_symbol(const Value& symbol) {
  const JS::RootedSymbol rooted(context(), Engine::handle(symbol).toSymbol());
  JSString* description = JS::GetSymbolDescription(rooted);
  return "Symbol(" + (description != nullptr ? to_utf8(description) : std::string()) + ")";
}

}  // namespace bulkhead::js
