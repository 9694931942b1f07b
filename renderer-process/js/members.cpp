#include "renderer-process/js/members.h"

#include <js/PropertyAndElement.h>
#include <js/PropertyDescriptor.h>
#include <js/String.h>
#include <js/Symbol.h>
#include <jsfriendapi.h>

#include <bitset>
#include <unordered_map>

namespace bulkhead::js {
namespace {

// A prototype's one slot holds its interface for as long as some members are yet to be defined.
constexpr std::size_t kPendingInterfaceSlot = 0;

// The members of one interface, by name. Every look-up that passes through a prototype asks this, and nearly
// always for a name that is not here, so a filter refuses most names before they are hashed.
class MemberIndex {
 public:
  void add(const Member& member) {
    filter_.set(filter_bit(member.name));
    by_name_[member.name] = &member;
  }

  const Member* find(std::string_view name) const {
    if (name.empty() || !filter_[filter_bit(name)]) return nullptr;
    const auto found = by_name_.find(name);
    return found == by_name_.end() ? nullptr : found->second;
  }

 private:
  static constexpr std::size_t kFilterBits = 2048;

  static std::size_t filter_bit(std::string_view name) {
    std::size_t bit = name.size();
    for (const char character : {name.front(), name[name.size() / 2], name.back()}) {
      bit = bit * 31 + static_cast<unsigned char>(character);
    }
    return bit % kFilterBits;
  }

  std::bitset<kFilterBits> filter_;
  std::unordered_map<std::string_view, const Member*> by_name_;
};

// By the interface's index. Like the interfaces, they are filled in the zygote and then only read.
constinit std::vector<MemberIndex> member_indexes;

bool is_fixed(const Member& member) {
  return member.kind == Member::Kind::constant || member.kind == Member::Kind::static_method ||
         member.kind == Member::Kind::static_attribute;
}

bool is_unforgeable(const Member& member) {
  return member.kind == Member::Kind::unforgeable_attribute;
}

const Interface* mixin_of(const Interface& interface) {
  return interface.parent != nullptr && interface.parent->kind == Interface::Kind::mixin ? interface.parent
                                                                                         : nullptr;
}

const Member* find_member(const Interface& interface, std::string_view name, Exposure exposure) {
  for (const Interface* at = &interface; at != nullptr; at = mixin_of(*at)) {
    if (at->index >= member_indexes.size()) continue;
    const Member* found = member_indexes[at->index].find(name);
    if (found == nullptr) continue;
    if ((found->exposure & exposure) != 0) return found;
    // Different kinds of global may each have their own member of one name.
    for (const Member& member : at->members) {
      if (member.name == name && !is_fixed(member) && (member.exposure & exposure) != 0) return &member;
    }
  }
  return nullptr;
}

Exposure current_exposure() {
  return data_of(JS::CurrentGlobalOrNull(context()))->exposure;
}

void define_member(JS::HandleObject holder, const Member& member) {
  constexpr unsigned kFlags = JSPROP_ENUMERATE | JSPROP_RESOLVING;
  const char* name = member.name.c_str();
  const JS::RootedObject function(context(), new_function(member.native));
  if (member.kind == Member::Kind::method || member.kind == Member::Kind::static_method) {
    checked(JS_DefineProperty(context(), holder, name, function, kFlags));
    return;
  }
  const JS::RootedObject setter(context(), new_setter(member));
  checked(JS_DefineProperty(context(), holder, name, function, setter,
                            kFlags | (is_unforgeable(member) ? JSPROP_PERMANENT : 0)));
}

// A prototype has none of the members that each object has for its own.
bool belongs_on(JSObject* holder, const Member& member) {
  return !is_unforgeable(member) || JS_IsGlobalObject(holder);
}

const Interface* pending_interface(JSObject* prototype) {
  return JS::GetMaybePtrFromReservedSlot<Interface>(prototype, kPendingInterfaceSlot);
}

bool resolve_member(JSContext* cx, JS::HandleObject prototype, JS::HandleId id, bool* resolved) {
  const Interface* interface = pending_interface(prototype);
  if (interface == nullptr || find_member(*interface, name_of_key(id), kEverywhere) == nullptr) return true;
  const JSAutoRealm realm(cx, prototype);
  return guarded([&] { *resolved = define_member_named(prototype, *interface, id); });
}

// Without it the compilers could not cache any look-up that passes through a prototype.
bool may_resolve_member(const JSAtomState& /*names*/, JS::PropertyKey id, JSObject* prototype) {
  if (prototype == nullptr) return id.isString();
  const Interface* interface = pending_interface(prototype);
  return interface != nullptr && find_member(*interface, name_of_key(id), kEverywhere) != nullptr;
}

bool complete_prototype(JSContext* cx, JS::HandleObject prototype) {
  const Interface* interface = pending_interface(prototype);
  if (interface == nullptr) return true;
  const JSAutoRealm realm(cx, prototype);
  if (!guarded([&] { define_all_members(prototype, *interface); })) return false;
  JS::SetReservedSlot(prototype, kPendingInterfaceSlot, JS::UndefinedValue());
  return true;
}

// Or what was deleted would come back.
bool complete_before_deleting(JSContext* cx, JS::HandleObject prototype, JS::HandleId /*id*/,
                              JS::ObjectOpResult& result) {
  return complete_prototype(cx, prototype) && result.succeed();
}

// The engine's own function for this takes no proxy, which a document's wrapper is.
void copy_properties(JS::HandleObject source, JS::HandleObject target) {
  JSContext* cx = context();
  JS::RootedIdVector keys(cx);
  checked(::js::GetPropertyKeys(cx, source, JSITER_OWNONLY, &keys));
  JS::Rooted<mozilla::Maybe<JS::PropertyDescriptor>> found(cx);
  for (std::size_t i = 0; i < keys.length(); ++i) {
    checked(JS_GetOwnPropertyDescriptorById(cx, source, keys[i], &found));
    const JS::Rooted<JS::PropertyDescriptor> descriptor(cx, *found);
    checked(JS_DefinePropertyById(cx, target, keys[i], descriptor));
  }
}

const JSClassOps kPrototypeOperations{.delProperty = complete_before_deleting,
                                      .enumerate = complete_prototype,
                                      .resolve = resolve_member,
                                      .mayResolve = may_resolve_member};
const JSClass kPrototypeClass{"Object", JSCLASS_HAS_RESERVED_SLOTS(1), &kPrototypeOperations};

}  // namespace

void index_last_member(const Interface& interface) {
  const Member& member = interface.members.back();
  if (member_indexes.size() <= interface.index) member_indexes.resize(interface.index + 1);
  if (!is_fixed(member)) member_indexes[interface.index].add(member);
}

Value new_prototype(const Interface& interface) {
  JSObject* prototype = checked(JS_NewObject(context(), &kPrototypeClass));
  JS::SetReservedSlot(prototype, kPendingInterfaceSlot, JS::PrivateValue(const_cast<Interface*>(&interface)));
  return Engine::wrap(prototype);
}

bool has_member_named(const Interface& interface, std::string_view name) {
  return find_member(interface, name, kEverywhere) != nullptr;
}

bool define_member_named(JS::HandleObject holder, const Interface& interface, JS::HandleId id) {
  const Member* member = find_member(interface, name_of_key(id), current_exposure());
  if (member == nullptr || !belongs_on(holder, *member)) return false;
  define_member(holder, *member);
  return true;
}

void define_all_members(JS::HandleObject holder, const Interface& interface) {
  for (const Interface* at = &interface; at != nullptr; at = mixin_of(*at)) {
    for (const Member& member : at->members) {
      if (find_member(interface, member.name, current_exposure()) != &member || !belongs_on(holder, member))
        continue;
      bool is_defined = false;
      checked(JS_AlreadyHasOwnProperty(context(), holder, member.name.c_str(), &is_defined));
      if (!is_defined) define_member(holder, member);
    }
  }
}

void define_fixed_members(const Interface& interface, const Value& instances, const Value& constructor) {
  for (const Member& member : interface.members) {
    if (!is_fixed(member) || (member.exposure & current_exposure()) == 0) continue;
    if (member.kind != Member::Kind::constant) {
      define_member(ObjectOf(constructor), member);
      continue;
    }
    for (const Value* holder : {&instances, &constructor}) {
      define_property(*holder, member.name.c_str(), Value::number(member.constant),
                      JSPROP_ENUMERATE | JSPROP_READONLY | JSPROP_PERMANENT);
    }
  }
}

void define_unforgeable_members(JS::HandleObject wrapper, const Interface& interface) {
  JSContext* cx = context();
  for (const Interface* at = &interface; at != nullptr; at = at->parent) {
    RealmData* realm = at->has_unforgeable_members ? data_of(JS::CurrentGlobalOrNull(cx)) : nullptr;
    if (realm == nullptr) continue;
    Traced& shared = realm->objects_of(*at).unforgeables;
    if (shared.get().is_undefined()) {
      const Value holder = Value::object();
      for (const Member& member : at->members) {
        if (is_unforgeable(member)) define_member(ObjectOf(holder), member);
      }
      shared = holder;
    }
    copy_properties(ObjectOf(shared.get()), wrapper);
  }
}

void define_unscopables(const Interface& interface, const Value& prototype) {
  Value names;
  for (const Interface* at = &interface; at != nullptr; at = at->parent) {
    for (const char* name : at->unscopables) {
      if (names.is_undefined())
        names = Engine::wrap(checked(JS_NewObjectWithGivenProto(context(), nullptr, nullptr)));
      names.set(name, Value::boolean(true));
    }
    if (names.is_undefined()) return;  // It inherits its parent's list.
  }
  define_symbol(prototype, JS::SymbolCode::unscopables, names, JSPROP_READONLY);
}

void define_symbol(const Value& object, JS::SymbolCode symbol, const Value& value, unsigned flags) {
  const JS::RootedId id(context(), JS::GetWellKnownSymbolKey(context(), symbol));
  checked(JS_DefinePropertyById(context(), ObjectOf(object), id, Engine::handle(value), flags));
}

void define_property(const Value& object, const char* name, const Value& value, unsigned flags) {
  checked(JS_DefineProperty(context(), ObjectOf(object), name, Engine::handle(value), flags));
}

}  // namespace bulkhead::js
