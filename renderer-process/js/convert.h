// Conversions between JavaScript values and the types of idl.h:
// https://webidl.spec.whatwg.org/#js-type-mapping
#pragma once

#include <concepts>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

#include "renderer-process/js/cell.h"
#include "renderer-process/js/exception.h"
#include "renderer-process/js/idl.h"
#include "renderer-process/js/idl_type.h"

namespace bulkhead::js {

// Has a type's `kType`, and `from`, which converts a Value to it or throws. A layer above may specialise it.
template <typename T>
struct Converter;

template <typename T>
decltype(auto) from_js(const Value& value) {
  return Converter<T>::from(value);
}

// Throws a TypeError unless `value` is a cell of that interface.
Cell& expect_cell(const Value& value, const Interface& interface);

namespace detail {

using Category = IdlType::Category;

enum class OutOfRange { wraps, clamps, throws };

// https://webidl.spec.whatwg.org/#abstract-opdef-converttoint. The caller narrows the result.
std::int64_t to_integer(const Value& value, int bytes, bool is_signed, OutOfRange rule);
std::size_t to_enumerator(const Value& value, const IdlType& type);
Value from_byte_string(std::string_view bytes);

// These call `visit` as they go, since a conversion may run a script that changes what comes next.
using ElementVisitor = void (*)(void* container, const Value& element);
using EntryVisitor = void (*)(void* container, const Value& object, const Value& key);
void for_each_element(const Value& sequence, void* container, ElementVisitor visit);
void for_each_entry(const Value& record, void* container, EntryVisitor visit);

template <typename T, typename Integer, OutOfRange kRule>
struct IntegerConverter {
  static constexpr IdlType kType{.category = Category::number};
  static T from(const Value& value) {
    const auto number =
        static_cast<Integer>(to_integer(value, sizeof(Integer), std::is_signed_v<Integer>, kRule));
    if constexpr (std::is_same_v<T, Integer>)
      return number;
    else
      return {{number}};
  }
};

template <typename T>
inline constexpr bool kIsOptional = false;
template <typename T>
inline constexpr bool kIsOptional<std::optional<T>> = true;

}  // namespace detail

template <>
struct Converter<Value> {
  static constexpr IdlType kType{.category = detail::Category::any, .is_optional = true};
  static Value from(const Value& value);
};

template <>
struct Converter<Any> {
  static constexpr IdlType kType{.category = detail::Category::any};
  static Any from(const Value& value);
};

template <>
struct Converter<Object> {
  static constexpr IdlType kType{.category = detail::Category::object};
  static Object from(const Value& value);
};

template <>
struct Converter<Callback> {
  static constexpr IdlType kType{.category = detail::Category::callback};
  static Callback from(const Value& value);
};

template <>
struct Converter<BufferSource> {
  static constexpr IdlType kType{.category = detail::Category::buffer};
  static BufferSource from(const Value& value);
};

template <>
struct Converter<std::monostate> {
  static constexpr IdlType kType{.category = detail::Category::undefined};
  static std::monostate from(const Value& value);
};

template <>
struct Converter<bool> {
  static constexpr IdlType kType{.category = detail::Category::boolean};
  static bool from(const Value& value);
};

template <>
struct Converter<double> {
  static constexpr IdlType kType{.category = detail::Category::number};
  static double from(const Value& value);
};

template <>
struct Converter<Finite> {
  static constexpr IdlType kType{.category = detail::Category::number};
  static Finite from(const Value& value);
};

template <>
struct Converter<std::string> {
  static constexpr IdlType kType{.category = detail::Category::string};
  static std::string from(const Value& value);
};

template <>
struct Converter<std::string_view> : Converter<std::string> {};

template <>
struct Converter<NullToEmpty> {
  static constexpr IdlType kType{.category = detail::Category::string};
  static NullToEmpty from(const Value& value);
};

template <>
struct Converter<UsvString> {
  static constexpr IdlType kType{.category = detail::Category::string};
  static UsvString from(const Value& value);
};

template <>
struct Converter<ByteString> {
  static constexpr IdlType kType{.category = detail::Category::string};
  static ByteString from(const Value& value);
};

template <std::integral T>
struct Converter<T> : detail::IntegerConverter<T, T, detail::OutOfRange::wraps> {};
template <typename T>
struct Converter<Clamp<T>> : detail::IntegerConverter<Clamp<T>, T, detail::OutOfRange::clamps> {};
template <typename T>
struct Converter<EnforceRange<T>> : detail::IntegerConverter<EnforceRange<T>, T, detail::OutOfRange::throws> {
};

template <Enumeration T>
struct Converter<T> {
  static constexpr auto kNames = idl_names(T{});
  static constexpr IdlType kType{
      .category = detail::Category::string, .enum_names = kNames.data(), .count = kNames.size()};
  static T from(const Value& value) { return static_cast<T>(detail::to_enumerator(value, kType)); }
};

template <std::derived_from<Cell> T>
struct Converter<T> {
  static constexpr IdlType kType{.category = detail::Category::interface, .interface = &T::own_interface};
  static T& from(const Value& value) { return static_cast<T&>(expect_cell(value, T::own_interface)); }
};

template <typename T>
struct Converter<Root<T>> {
  static constexpr IdlType kType = Converter<T>::kType;
  static Root<T> from(const Value& value) { return Converter<T>::from(value); }
};

template <typename T>
struct Converter<T*> {
  static constexpr IdlType kType = Converter<std::remove_cv_t<T>>::kType.with(&IdlType::is_nullable);
  static T* from(const Value& value) {
    return value.is_nullish() ? nullptr : &Converter<std::remove_cv_t<T>>::from(value);
  }
};

template <typename T>
struct Converter<std::optional<T>> {
  static constexpr IdlType kType = Converter<T>::kType.with(&IdlType::is_optional);
  static std::optional<T> from(const Value& value) {
    if (value.is_undefined()) return std::nullopt;
    return std::optional<T>(std::in_place, Converter<T>::from(value));
  }
};

template <typename T>
struct Converter<Nullable<T>> {
  static constexpr IdlType kType = Converter<T>::kType.with(&IdlType::is_nullable);
  static Nullable<T> from(const Value& value) {
    Nullable<T> result;
    if (!value.is_nullish()) result.emplace(Converter<T>::from(value));
    return result;
  }
};

template <typename T>
struct Converter<std::vector<T>> {
  static_assert(!std::is_pointer_v<T>, "nothing else keeps a sequence's cells alive: use Root");
  static constexpr IdlType kType{.category = detail::Category::sequence};
  static std::vector<T> from(const Value& value) {
    std::vector<T> elements;
    detail::for_each_element(value, &elements, [](void* container, const Value& element) {
      static_cast<std::vector<T>*>(container)->push_back(Converter<T>::from(element));
    });
    return elements;
  }
};

template <typename Key, typename T>
struct Converter<Record<Key, T>> {
  static constexpr IdlType kType{.category = detail::Category::object};
  static Record<Key, T> from(const Value& value) {
    Record<Key, T> entries;
    detail::for_each_entry(value, &entries, add);
    return entries;
  }

  static void add(void* container, const Value& object, const Value& name) {
    auto& entries = *static_cast<Record<Key, T>*>(container);
    Key key = Converter<Key>::from(name);
    T converted = Converter<T>::from(object.get(name));
    // Names that differ only in their lone surrogates are one USVString.
    if (std::is_same_v<Key, UsvString> && key.find("\uFFFD") != Key::npos) {
      for (auto& entry : entries) {
        if (entry.first != key) continue;
        entry.second = std::move(converted);
        return;
      }
    }
    entries.emplace_back(std::move(key), std::move(converted));
  }
};

template <typename... Alternatives>
struct Converter<std::variant<Alternatives...>> {
  using Union = std::variant<Alternatives...>;

  static constexpr IdlType kMembers[] = {Converter<Alternatives>::kType...};
  // A dictionary that needs nothing may be left out.
  static constexpr IdlType kType{
      .category = detail::Category::one_of,
      .is_optional = ((Dictionary<Alternatives> && Converter<Alternatives>::kType.is_optional) || ...),
      .union_members = kMembers,
      .count = sizeof...(Alternatives)};

  static Union from(const Value& value) {
    static constexpr Union (*kConversions[])(const Value&) = {from_as<Alternatives>...};
    return kConversions[choose_type(kMembers, value)](value);
  }

  template <typename T>
  static Union from_as(const Value& value) {
    return Union(std::in_place_type<T>, Converter<T>::from(value));
  }
};

// As an argument it may be left out, unless it says `static constexpr bool kIsRequired = true`.
template <Dictionary T>
struct Converter<T> {
  static constexpr IdlType kType{.category = detail::Category::dictionary,
                                 .is_optional = !requires {T::kIsRequired;
}
};  // namespace bulkhead::js
static T from(const Value& value) {
  T dictionary{};
  Members members = Members::reading(value);
  dictionary.declare(members);
  return dictionary;
}
}
;

template <typename T>
struct Converter<Variadic<T>> {
  static constexpr IdlType kType = Converter<T>::kType.with(&IdlType::is_variadic);
};

template <typename T>
Value to_js(const T& value) {
  if constexpr (std::is_base_of_v<Value, T>) {
    return value;
  } else if constexpr (std::is_same_v<T, Traced>) {
    return value.get();
  } else if constexpr (std::is_same_v<T, bool>) {
    return Value::boolean(value);
  } else if constexpr (std::is_arithmetic_v<T>) {
    return Value::number(static_cast<double>(value));
  } else if constexpr (Enumeration<T>) {
    return Value::string(idl_name(value));
  } else if constexpr (std::is_enum_v<T>) {
    return Value::number(static_cast<int>(value));
  } else if constexpr (std::is_same_v<T, ByteString>) {
    return detail::from_byte_string(value);
  } else if constexpr (std::is_convertible_v<T, std::string_view>) {
    return Value::string(value);
  } else if constexpr (std::is_pointer_v<T>) {
    return Value::of(value);
  } else if constexpr (std::is_base_of_v<Cell, T>) {
    return Value::of(&value);
  } else if constexpr (std::is_same_v<T, std::monostate>) {
    return {};
  } else if constexpr (requires { value.has_value(); }) {
    return value ? to_js(*value) : Value::null();
  } else if constexpr (requires { value.valueless_by_exception(); }) {
    return std::visit([](const auto& member) { return to_js(member); }, value);
  } else if constexpr (Dictionary<T>) {
    Value object = Value::object();
    Members members = Members::writing(object);
    const_cast<T&>(value).declare(members);
    return object;
  } else if constexpr (requires { value.front().first; }) {  // A Record.
    Value object = Value::object();
    for (const auto& [key, member] : value) {
      object.define(to_js(key), to_js(member));
    }
    return object;
  } else if constexpr (requires { value.begin(); }) {
    std::vector<Value> elements;
    elements.reserve(value.size());
    for (const auto& element : value) {
      elements.push_back(to_js(element));
    }
    return Value::array(elements);
  } else if constexpr (std::is_convertible_v<T, double>) {
    return to_js(value.value);
  } else {
    return value.value();  // A Root or a Promise.
  }
}

namespace detail {

template <typename T>
void read_member(void* storage, const Value& value) {
  static_assert(!std::is_pointer_v<T>, "nothing else keeps a dictionary's cells alive: use Root");
  *static_cast<T*>(storage) = Converter<T>::from(value);
}

template <typename T>
Value write_member(const void* storage) {
  const T& member = *static_cast<const T*>(storage);
  if constexpr (kIsOptional<T>) {
    if (!member) return {};
  }
  return to_js(member);
}

}  // namespace detail

template <typename T>
Members::Field::Field(const char* field_name, T& field)
    : name(field_name), storage(&field), read(detail::read_member<T>), write(detail::write_member<T>) {}

}  // namespace bulkhead::js
