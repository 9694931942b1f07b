#include "renderer-process/js/world.h"

#include <js/Array.h>
#include <js/GlobalObject.h>
#include <js/Promise.h>
#include <js/WeakMap.h>
#include <js/friend/WindowProxy.h>

#include "renderer-process/js/built_ins.h"
#include "renderer-process/js/engine_version.h"
#include "renderer-process/js/realm_data.h"

namespace bulkhead::js {
namespace {

// Bound functions return lists, and lists of pairs. The limit ends an array that contains itself.
constexpr int kDeepestTranslation = 3;
// No list from C++ is longer, and a script's array may be sparse.
constexpr std::uint32_t kLongestTranslatedArray = 1 << 20;

World world_of_global(JSObject* global) {
  const RealmData* realm = global == nullptr ? nullptr : data_of(global);
  return realm == nullptr ? kPageWorld : realm->world;
}

World current_world() {
  return world_of_global(JS::CurrentGlobalOrNull(context()));
}

JSObject* global_of(const Value& object) {
  return JS::GetNonCCWObjectGlobal(&Engine::handle(object).toObject());
}

void fill_isolated_global(const Value& global, World world, const Cell& page) {
  const RealmScope scope(global);
  RealmData& realm = *data_of(ObjectOf(global));
  realm.world = world;
  realm.wrappers = Engine::wrap(checked(JS::NewWeakMapObject(context())));
  set_cell(ObjectOf(global), page);
  const Value prototype = Engine::wrap(prototype_for(page.interface()));
  checked(JS_SetPrototype(context(), ObjectOf(global), ObjectOf(prototype)));

  const Value proxy = Value::of(&page);
  if (proxy.cell() != &page) ::js::SetWindowProxy(context(), ObjectOf(global), ObjectOf(proxy));
  if (const Cell* named = data_of(wrapper_for(page))->named_properties)
    install_named_properties(page, *named);
}

// It is made in the frame that the cell was made in, so that it has that frame's prototypes.
Value wrapper_in(World world, Cell& cell) {
  const Value own = Value::wrapper_of(&cell);
  // A guarded wrapper has no properties of its own, and so every world shares it.
  if (world == kPageWorld || cell.guarded_behaviour() != nullptr) return own;
  const Cell* home = cell_of(global_of(own));
  if (home == nullptr) return own;
  const Value global = global_in(world, *home);
  if (home == &cell) return global;

  const RealmScope scope(global);
  const Value wrappers = data_of(ObjectOf(global))->wrappers.get();
  JS::RootedValue known(context());
  checked(JS::GetWeakMapEntry(context(), ObjectOf(wrappers), version::weak_key(own), &known));
  if (known.isObject()) return Engine::wrap(known);

  const Value wrapper = Engine::wrap(new_wrapper(cell));
  checked(
      JS::SetWeakMapEntry(context(), ObjectOf(wrappers), version::weak_key(own), Engine::handle(wrapper)));
  return wrapper;
}

Value translate(const Value& value, int depth);

Value translate_array(const Value& array, int depth) {
  std::uint32_t length = 0;
  checked(JS::GetArrayLength(context(), ObjectOf(array), &length));
  if (depth == kDeepestTranslation || length > kLongestTranslatedArray) return array;
  std::vector<Value> elements;
  elements.reserve(length);
  for (std::uint32_t i = 0; i < length; ++i) {
    elements.push_back(translate(array.get(Value::number(i)), depth + 1));
  }
  return Value::array(elements);
}

Value translate_promise(const Promise& foreign) {
  const Promise own = Promise::pending();
  const auto settle_with = [own](void (Promise::*settle)(const Value&) const) {
    return [own, settle](const Value& result) {
      const RealmScope scope(own.value());
      (own.*settle)(in_current_world(result));
    };
  };
  foreign.then(settle_with(&Promise::resolve), settle_with(&Promise::reject));
  return own.value();
}

Value translate(const Value& value, int depth) {
  if (!value.is_object()) return value;
  if (Cell* cell = value.cell()) return wrapper_in(current_world(), *cell);
  if (world_of_global(global_of(value)) == current_world()) return value;
  const BuiltInType type = built_in_type(value);
  if (type == BuiltInType::array) return translate_array(value, depth);
  return type == BuiltInType::promise ? translate_promise(Promise(value)) : value;
}

}  // namespace

constinit thread_local bool has_isolated_worlds = false;

Value global_in(World world, const Cell& global) {
  if (world == kPageWorld) return Value::wrapper_of(&global);
  RealmData& page = *data_of(wrapper_for(global));
  if (page.isolated_globals.size() <= world) page.isolated_globals.resize(world + 1);
  if (page.isolated_globals[world].get().is_undefined()) {
    has_isolated_worlds = true;
    const Value made = new_global(page.host, page.exposure, page.global_interface);
    page.isolated_globals[world] = made;
    fill_isolated_global(made, world, global);
  }
  return page.isolated_globals[world].get();
}

World calling_world() {
  return world_of_global(JS::GetScriptedCallerGlobal(context()));
}

Value in_current_world(const Value& value) {
  return has_isolated_worlds ? translate(value, 0) : value;
}

JSObject* page_global_of(JSObject* global) {
  return world_of_global(global) == kPageWorld ? global : wrapper_for(*cell_of(global));
}

Value run_for_current_world(const std::function<Value()>& steps) {
  const auto in_page_realm = [&] {
    const RealmScope scope(Engine::wrap(page_global_of(JS::CurrentGlobalOrNull(context()))));
    return steps();
  };
  try {
    return in_current_world(in_page_realm());
  } catch (Exception& exception) {
    exception.value = in_current_world(exception.value);
    throw;
  }
}

Value call_in_own_world(const Value& function, const Value& receiver, std::span<const Value> arguments) {
  if (!function.is_callable()) return call_function(function, receiver, arguments);
  const RealmScope scope(function);
  std::vector<Value> translated;
  translated.reserve(arguments.size());
  for (const Value& argument : arguments) {
    translated.push_back(in_current_world(argument));
  }
  return call_function(function, in_current_world(receiver), translated);
}

}  // namespace bulkhead::js
