// What is kept beside each global object. Only this folder includes it.
#pragma once

#include <bitset>
#include <unordered_map>
#include <vector>

#include "renderer-process/js/engine.h"
#include "renderer-process/js/world.h"

namespace bulkhead::js {

// What a realm has made of an interface so far.
struct InterfaceObjects {
  Traced prototype;
  Traced constructor;
  Traced unforgeables;        // An object with the properties that each wrapper copies.
  bool is_on_global = false;  // Stays set if a script deletes it, so that it does not come back.
};

struct RealmData {
  InterfaceObjects& objects_of(const Interface& interface) { return interfaces[&interface]; }

  RealmHost& host;
  Exposure exposure;
  const Interface& global_interface;
  World world = kPageWorld;
  std::unordered_map<const Interface*, InterfaceObjects> interfaces;  // A page uses few of them.
  bool has_all_global_members = false;                                // See members.h.
  std::bitset<64> added_built_ins;                                    // See newer_built_ins.h.
  Traced newer_built_ins;

  // Only in a page's realm.
  const Cell* named_properties = nullptr;
  std::vector<Traced> isolated_globals;  // By world.

  // Only in an isolated world's: a WeakMap from the page's wrappers to its own.
  Traced wrappers;
};

// Null for a realm that is not a page's, a worker's or an isolated world's.
RealmData* data_of(JSObject* global);

// It has no cell and no prototype yet.
Value new_global(RealmHost& host, Exposure exposure, const Interface& interface);

// Until this is set, there is nothing to translate.
extern constinit thread_local bool has_isolated_worlds;

// For an isolated world's global, that of its page. Any other stays as it is.
JSObject* page_global_of(JSObject* global);

// Runs bound C++ in the page's realm, and gives its result or its exception to the world that asked.
Value run_for_current_world(const std::function<Value()>& steps);

// Calls a function of any world, with values that it may see.
Value call_in_own_world(const Value& function, const Value& receiver, std::span<const Value> arguments);
Value call_function(const Value& function, const Value& receiver, std::span<const Value> arguments);

}  // namespace bulkhead::js
