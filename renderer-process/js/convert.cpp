#include "renderer-process/js/convert.h"

#include <fmt/core.h>
#include <js/Conversions.h>
#include <js/ForOfIterator.h>
#include <js/PropertyDescriptor.h>
#include <js/String.h>
#include <jsfriendapi.h>

#include <algorithm>
#include <cmath>
#include <cstring>

#include "common/text.h"
#include "renderer-process/js/built_ins.h"
#include "renderer-process/js/engine.h"

namespace bulkhead::js {
namespace {

// Enough of a bad value for a message.
constexpr std::size_t kLongestQuotedValue = 100;

// A double holds no more bits exactly, so the range of a 64-bit integer ends there.
constexpr int kSafeIntegerBits = 53;

}  // namespace

Cell& expect_cell(const Value& value, const Interface& interface) {
  Cell* cell = value.cell();
  if (cell == nullptr || !cell->interface().is_a(interface)) {
    throw type_error(fmt::format("the argument is not of type '{}'", interface.name));
  }
  return *cell;
}

Value Converter<Value>::from(const Value& value) {
  return value;
}

Any Converter<Any>::from(const Value& value) {
  return {value};
}

Object Converter<Object>::from(const Value& value) {
  if (!value.is_object()) throw type_error("the value is not an object");
  return {value};
}

Callback Converter<Callback>::from(const Value& value) {
  if (!value.is_callable()) throw type_error("the callback is not a function");
  return {value};
}

BufferSource Converter<BufferSource>::from(const Value& value) {
  if (!is_buffer_source(value)) throw type_error("the value is not an ArrayBuffer or a view on one");
  return {value};
}

std::string BufferSource::bytes() const {
  return bytes_of(*this).value_or("");
}

std::monostate Converter<std::monostate>::from(const Value& /*value*/) {
  return {};
}

bool Converter<bool>::from(const Value& value) {
  return value.to_boolean();
}

double Converter<double>::from(const Value& value) {
  return value.to_number();
}

Finite Converter<Finite>::from(const Value& value) {
  const double number = value.to_number();
  if (!std::isfinite(number)) throw type_error("the number is not finite");
  return {{number}};
}

std::int64_t detail::to_integer(const Value& value, int bytes, bool is_signed, OutOfRange rule) {
  const double number = value.to_number();
  if (rule == OutOfRange::wraps) return JS::ToInt64(number);

  const bool is_wide = bytes == sizeof(std::int64_t);
  const double highest = std::ldexp(1, is_wide ? kSafeIntegerBits : 8 * bytes - int{is_signed}) - 1;
  const double lowest = is_signed ? -highest - int{!is_wide} : 0;
  if (rule == OutOfRange::clamps)
    return std::isnan(number) ? 0 : std::llrint(std::clamp(number, lowest, highest));  // A tie goes to even.
  const double whole = std::trunc(number);
  if (std::isnan(whole) || whole < lowest || whole > highest)
    throw type_error(fmt::format("the number is not between {:.0f} and {:.0f}", lowest, highest));
  return static_cast<std::int64_t>(whole);
}

std::string Converter<std::string>::from(const Value& value) {
  return value.to_wtf8();
}

NullToEmpty Converter<NullToEmpty>::from(const Value& value) {
  return {value.is_null() ? std::string() : value.to_wtf8()};
}

UsvString Converter<UsvString>::from(const Value& value) {
  return {value.to_string()};
}

ByteString Converter<ByteString>::from(const Value& value) {
  JSLinearString* string = to_linear_string(value);
  std::string bytes(JS::GetLinearStringLength(string), '\0');
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    const char16_t unit = JS::GetLinearStringCharAt(string, i);
    if (unit > 0xff) throw type_error("the string has a character beyond U+00FF");
    bytes[i] = static_cast<char>(unit);
  }
  return {std::move(bytes)};
}

Value detail::from_byte_string(std::string_view bytes) {
  return Engine::wrap(checked(JS_NewStringCopyN(context(), bytes.data(), bytes.size())));
}

std::size_t detail::to_enumerator(const Value& value, const IdlType& type) {
  const std::string name = value.to_string();
  const std::span allowed(type.enum_names, type.count);
  if (const auto found = std::ranges::find(allowed, name); found != allowed.end())
    return found - allowed.begin();
  std::string list;
  for (const std::string_view each : allowed) {
    list += fmt::format("{}'{}'", list.empty() ? "" : ", ", each);
  }
  throw type_error(fmt::format("'{}' is not one of {}", shorten(name, kLongestQuotedValue), list));
}

void detail::for_each_element(const Value& sequence, void* container, ElementVisitor visit) {
  if (!sequence.is_object()) throw type_error("the value is not a sequence");
  JS::ForOfIterator iterator(context());
  checked(iterator.init(Engine::handle(sequence), JS::ForOfIterator::AllowNonIterable));
  if (!iterator.valueIsIterable()) throw type_error("the value is not a sequence");
  JS::RootedValue element(context());
  for (bool done = false; checked(iterator.next(&element, &done)) && !done;) {
    visit(container, Engine::wrap(element));
  }
}

void detail::for_each_entry(const Value& record, void* container, EntryVisitor visit) {
  if (!record.is_object()) throw type_error("the value is not an object");
  const ObjectOf object(record);
  JS::RootedIdVector keys(context());
  checked(::js::GetPropertyKeys(context(), object, JSITER_OWNONLY | JSITER_HIDDEN | JSITER_SYMBOLS, &keys));
  JS::Rooted<mozilla::Maybe<JS::PropertyDescriptor>> descriptor(context());
  for (std::size_t i = 0; i < keys.length(); ++i) {
    checked(JS_GetOwnPropertyDescriptorById(context(), object, keys[i], &descriptor));
    if (descriptor.isSome() && descriptor->enumerable())
      visit(container, record, Engine::wrap(::js::IdToValue(keys[i])));
  }
}

Members Members::reading(const Value& dictionary) {
  if (!dictionary.is_object() && !dictionary.is_nullish()) throw type_error("the options are not an object");
  return {dictionary, false};
}

void Members::operator()(std::initializer_list<Field> fields) const {
  std::vector<Field> sorted(fields);
  std::ranges::sort(
      sorted, [](const Field& left, const Field& right) { return std::strcmp(left.name, right.name) < 0; });
  for (const Field& field : sorted) {
    const Value value = is_writing_ ? field.write(field.storage) : object_.get(field.name);
    if (value.is_undefined()) {
      if (field.is_required && !is_writing_)
        throw type_error(fmt::format("the member '{}' is required", field.name));
    } else if (is_writing_) {
      object_.define(Value::string(field.name), value);
    } else {
      field.read(field.storage, value);
    }
  }
}

}  // namespace bulkhead::js
