// The C++ types that stand for Web IDL's, in bound functions and dictionaries. convert.h converts them.
//
//   C++                                   Web IDL
//   bool, the integers, double            boolean, the integers, unrestricted double
//   Finite, Clamp<T>, EnforceRange<T>     double, [Clamp] T, [EnforceRange] T
//   std::string, NullToEmpty              DOMString, [LegacyNullToEmptyString] DOMString. They are WTF-8
//   UsvString, ByteString                 USVString in UTF-8, ByteString with a byte to a character
//   T&, T*, Root<T>                       An interface. Only a pointer may be null. Containers hold Roots
//   Any, Value                            any, optional any
//   Object, Callback, BufferSource        object, a callback function, an ArrayBuffer or a view on one
//   std::optional<T>, Nullable<T>         optional T, T?. As a result, either is null when empty
//   std::vector<T>, Record<Key, T>        sequence<T>, record<Key, T>
//   std::variant<T...>                    A union, in which std::monostate is undefined
//   Variadic<T>, Rest                     T..., any...
//   An enum with idl_names()              An enumeration: see `names`
//   A struct with declare()               A dictionary: see `Members`
#pragma once

#include <array>
#include <concepts>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "renderer-process/js/value.h"

namespace bulkhead::js {

struct Any : Value {};
struct Object : Value {};
struct Callback : Value {};
struct BufferSource : Value {
  std::string bytes() const;  // A copy.
};

struct NullToEmpty : std::string {};
struct UsvString : std::string {};
struct ByteString : std::string {};

template <typename T>
struct Number {
  T value{};
  operator T() const { return value; }
};
struct Finite : Number<double> {};
template <std::integral T>
struct Clamp : Number<T> {};
template <std::integral T>
struct EnforceRange : Number<T> {};

template <typename T>
struct Nullable : std::optional<T> {};
template <typename Key, typename T>
struct Record : std::vector<std::pair<Key, T>> {};
template <typename T>
struct Variadic : std::vector<T> {};
using Rest = Variadic<Value>;

// Lists an enumeration's strings in the order of its enumerators. It goes beside the enum:
//
//   constexpr auto idl_names(Mode /*tag*/) { return js::names("same-origin", "no-cors", "cors"); }
template <typename... Names>
constexpr std::array<std::string_view, sizeof...(Names)> names(Names... each) {
  return {each...};
}

template <typename T>
concept Enumeration = std::is_enum_v<T> && requires { idl_names(T{}); };

template <Enumeration T>
constexpr std::string_view idl_name(T value) {
  return idl_names(value)[static_cast<std::size_t>(value)];
}

// Reads or writes a dictionary: https://webidl.spec.whatwg.org/#js-dictionary. A member that a script leaves
// out keeps its initialiser, and an empty std::optional is not written.
//
//   struct FileOptions : BlobOptions {
//     std::optional<std::int64_t> last_modified;
//     void declare(js::Members& members) {
//       BlobOptions::declare(members);
//       members({{"lastModified", last_modified}});
//     }
//   };
class Members {
 public:
  struct Field {
    template <typename T>
    Field(const char* field_name, T& field);  // In convert.h.

    const char* name;
    void* storage;
    void (*read)(void* storage, const Value& value);
    Value (*write)(const void* storage);  // Undefined for an absent member.
    bool is_required = false;
  };

  static Members reading(const Value& dictionary);
  static Members writing(const Value& object) { return {object, true}; }

  // One dictionary's own members, in any order. They are visited in Web IDL's, which is alphabetical.
  void operator()(std::initializer_list<Field> fields) const;

 private:
  Members(const Value& object, bool is_writing) : object_(object), is_writing_(is_writing) {}

  Value object_;
  bool is_writing_;
};

template <typename T>
Members::Field required(const char* name, T& storage) {
  Members::Field field(name, storage);
  field.is_required = true;
  return field;
}

template <typename T>
concept Dictionary = requires(T dictionary, Members& members) { dictionary.declare(members); };

}  // namespace bulkhead::js
