// Puts an interface's methods and attributes on its prototype, or on a global. Only this folder includes it.
//
// A page uses few of them, and each is a function or two in its renderer's own memory. So a member is defined
// when a script first looks for it, and all are once a script lists or deletes any.
#pragma once

#include <js/String.h>

#include <string_view>

#include "renderer-process/js/realm_data.h"

namespace bulkhead::js {

// Records the member that was last added to `interface`. It hides an earlier one of the same name.
void index_last_member(const Interface& interface);

// A prototype whose members appear as they are asked for.
Value new_prototype(const Interface& interface);

// The same for a global, whose class calls these. They are for the current realm.
bool has_member_named(const Interface& interface, std::string_view name);
bool define_member_named(JS::HandleObject holder, const Interface& interface, JS::HandleId id);
void define_all_members(JS::HandleObject holder, const Interface& interface);

// Constants and static members, which are defined at once.
void define_fixed_members(const Interface& interface, const Value& instances, const Value& constructor);

// The members that each wrapper has for its own. A realm's wrappers share their functions.
void define_unforgeable_members(JS::HandleObject wrapper, const Interface& interface);

void define_unscopables(const Interface& interface, const Value& prototype);

void define_symbol(const Value& object, JS::SymbolCode symbol, const Value& value, unsigned flags);
void define_property(const Value& object, const char* name, const Value& value, unsigned flags);

// Empty unless the key is a Latin-1 string, as all our names are. Keys never move, so it is valid while `id`
// is.
inline std::string_view name_of_key(JS::PropertyKey id) {
  if (!id.isString() || !JS::LinearStringHasLatin1Chars(id.toLinearString())) return {};
  const JS::AutoCheckCannotGC no_collection;
  return {reinterpret_cast<const char*>(JS::GetLatin1LinearStringChars(no_collection, id.toLinearString())),
          JS::GetLinearStringLength(id.toLinearString())};
}

}  // namespace bulkhead::js
