#include "renderer-process/js/idl_type.h"

#include <algorithm>

#include "renderer-process/js/built_ins.h"
#include "renderer-process/js/exception.h"

namespace bulkhead::js {
namespace {

// How well a value suits a type, worst first. It is the order of Web IDL's steps for unions and overloads.
enum class Fit {
  none,
  as_boolean,
  as_number,
  as_string,
  as_any,
  as_object,
  as_sequence,
  as_own_type,
  as_absent
};

Fit fit_if(bool condition, Fit fit, Fit otherwise = Fit::none) {
  return condition ? fit : otherwise;
}

Fit fit_of(const IdlType& type, const Value& value) {
  if (type.is_optional && value.is_undefined()) return Fit::as_absent;
  if (type.is_nullable && value.is_nullish()) return Fit::as_own_type;
  using enum IdlType::Category;
  switch (type.category) {
    case any:
      return Fit::as_any;
    case undefined:
      return fit_if(value.is_undefined(), Fit::as_absent);
    case boolean:
      return fit_if(value.is_boolean(), Fit::as_own_type, Fit::as_boolean);
    case number:
      return fit_if(value.is_number(), Fit::as_own_type, Fit::as_number);
    case string:
      return Fit::as_string;
    case interface:
      return fit_if(value.cell() != nullptr && value.cell()->interface().is_a(*type.interface),
                    Fit::as_own_type);
    case buffer:
      return fit_if(is_buffer_source(value), Fit::as_own_type);
    case callback:
      return fit_if(value.is_callable(), Fit::as_own_type);
    case sequence:
      return fit_if(value.is_object() && value.is_iterable(), Fit::as_sequence);
    case dictionary:
      return fit_if(value.is_object() || value.is_nullish(), Fit::as_object);
    case object:
      return fit_if(value.is_object(), Fit::as_object);
    case one_of:
      break;
  }
  Fit best = Fit::none;
  for (const IdlType& member : std::span(type.union_members, type.count)) {
    best = std::max(best, fit_of(member, value));
  }
  return best;
}

}  // namespace

std::size_t choose_type(std::span<const IdlType> types, const Value& value) {
  std::size_t chosen = 0;
  Fit best = Fit::none;
  for (std::size_t i = 0; i < types.size() && best < Fit::as_absent; ++i) {
    const Fit fit = fit_of(types[i], value);
    if (fit > best) chosen = i;
    best = std::max(best, fit);
  }
  if (best == Fit::none) throw type_error("the value is of none of the types that are allowed here");
  return chosen;
}

}  // namespace bulkhead::js
