// Conversions between C++ types and JavaScript values: https://webidl.spec.whatwg.org/#js-type-mapping
//
//   bool, std::int32_t, double, std::string, Value   the obvious
//   T&, T*, Root<T>     a Cell of that interface; a pointer may be null
//   std::optional<T>    an optional argument, or a result that may be null
//   std::vector<T>      any iterable as an argument, an array as a result
//   Callback, Rest      a function; all remaining arguments
#pragma once

#include <concepts>
#include <optional>
#include <string>
#include <type_traits>
#include <vector>

#include "renderer-process/js/cell.h"
#include "renderer-process/js/exception.h"

namespace bulkhead::js {

struct Callback : Value {};
struct Rest : std::vector<Value> {};

template <typename T>
inline constexpr bool kIsOptional = false;
template <typename T>
inline constexpr bool kIsOptional<std::optional<T>> = true;

template <typename T>
inline constexpr bool kIsVector = false;
template <typename T>
inline constexpr bool kIsVector<std::vector<T>> = true;

// Throws a TypeError unless `value` is a cell of that interface.
Cell& expect_cell(const Value& value, const Interface& interface);

template <typename T>
decltype(auto) from_js(const Value& value) {
  if constexpr (std::is_same_v<T, Value>) {
    return Value(value);
  } else if constexpr (std::is_same_v<T, bool>) {
    return value.to_boolean();
  } else if constexpr (std::is_integral_v<T>) {
    return static_cast<T>(value.to_int32());
  } else if constexpr (std::is_same_v<T, double>) {
    return value.to_number();
  } else if constexpr (std::is_same_v<T, std::string> || std::is_same_v<T, std::string_view>) {
    return value.to_string();
  } else if constexpr (std::is_same_v<T, Callback>) {
    if (!value.is_callable()) throw type_error("the callback is not a function");
    return Callback{value};
  } else if constexpr (kIsOptional<T>) {
    return value.is_undefined() ? T() : T(from_js<typename T::value_type>(value));
  } else if constexpr (kIsVector<T>) {
    T elements;
    for (const Value& element : value.iterate()) {
      elements.push_back(from_js<typename T::value_type>(element));
    }
    return elements;
  } else if constexpr (std::is_pointer_v<T>) {
    return value.is_nullish() ? nullptr : &from_js<std::remove_cv_t<std::remove_pointer_t<T>>>(value);
  } else {
    return static_cast<T&>(expect_cell(value, T::own_interface));
  }
}

template <typename T>
Value to_js(const T& value) {
  if constexpr (std::derived_from<T, Value>) {
    return value;
  } else if constexpr (std::is_same_v<T, Traced>) {
    return value.get();
  } else if constexpr (std::is_same_v<T, bool>) {
    return Value::boolean(value);
  } else if constexpr (std::is_arithmetic_v<T>) {
    return Value::number(static_cast<double>(value));
  } else if constexpr (std::is_enum_v<T>) {
    return Value::number(static_cast<int>(value));
  } else if constexpr (std::is_convertible_v<T, std::string_view>) {
    return Value::string(value);
  } else if constexpr (kIsOptional<T>) {
    return value ? to_js(*value) : Value::null();
  } else if constexpr (kIsVector<T>) {
    std::vector<Value> elements;
    elements.reserve(value.size());
    for (const auto& element : value) {
      elements.push_back(to_js(element));
    }
    return Value::array(elements);
  } else if constexpr (std::is_pointer_v<T>) {
    return Value::of(value);
  } else if constexpr (std::derived_from<T, Cell>) {
    return Value::of(&value);
  } else {
    return value.value();  // A Root or a Promise.
  }
}

// A member of an optional dictionary.
template <typename T>
std::optional<T> option(const Value& dictionary, const char* name) {
  return from_js<std::optional<T>>(dictionary.get(name));
}

}  // namespace bulkhead::js
