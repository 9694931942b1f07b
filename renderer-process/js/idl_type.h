// What the binder knows of a Web IDL type at run time: enough to count a function's arguments, and to choose
// among overloads or the members of a union.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "renderer-process/js/value.h"

namespace bulkhead::js {

struct Interface;

struct IdlType {
  // https://webidl.spec.whatwg.org/#dfn-distinguishable
  enum class Category : std::uint8_t {
    any,
    undefined,
    boolean,
    number,
    string,
    interface,
    buffer,
    callback,
    sequence,
    dictionary,
    object,  // Also a record.
    one_of,  // A union.
  };

  Category category = Category::any;
  bool is_optional = false;
  bool is_nullable = false;
  bool is_variadic = false;
  const Interface* interface = nullptr;
  const std::string_view* enum_names = nullptr;
  const IdlType* union_members = nullptr;
  std::size_t count = 0;  // Of names or members.

  constexpr IdlType with(bool IdlType::* flag) const {
    IdlType changed = *this;
    changed.*flag = true;
    return changed;
  }

  bool operator==(const IdlType&) const = default;
};

// The index of the type that Web IDL would convert `value` to. It throws a TypeError if there is none.
// https://webidl.spec.whatwg.org/#js-union
std::size_t choose_type(std::span<const IdlType> types, const Value& value);

}  // namespace bulkhead::js
