// The language's own kinds of object, seen from C++.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "renderer-process/js/value.h"

namespace bulkhead::js {

enum class BuiltInType { other, array, array_buffer, typed_array, date, error, map, promise, regexp, set };

// What the value really is, whatever its prototype claims.
BuiltInType built_in_type(const Value& value);

bool is_buffer_source(const Value& value);

// A copy of the bytes of an ArrayBuffer or of a view on one.
std::optional<std::string> bytes_of(const Value& value);

// The memory of a typed array of integers. It is valid until anything is allocated.
std::optional<std::span<std::uint8_t>> integer_array_bytes(const Value& value);

Value make_date(double milliseconds_since_epoch);

// What the object would get from its prototypes, if one of them has that property.
std::optional<Value> inherited_property(const Value& object, std::string_view name);

Value frozen(const Value& object);

Value make_array_buffer(std::string_view bytes);

Value make_uint8_array(std::string_view bytes);

// Whether a Unicode regular expression finds a match in `text`. None if it is not a valid one. No page can
// interfere with it.
std::optional<bool> regexp_matches(std::string_view pattern, std::string_view text);

// A set of objects that does not keep them alive.
class WeakSet {
 public:
  void add(const Value& object);
  bool remove(const Value& object);  // Whether it was there.

  const Traced& storage() const { return map_; }

 private:
  Traced map_;
};

}  // namespace bulkhead::js
