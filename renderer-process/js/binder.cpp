#include "renderer-process/js/binder.h"

#include <fmt/core.h>

#include <algorithm>

#include "renderer-process/js/members.h"

namespace bulkhead::js {
namespace {

using Overloads = std::vector<Native>;

bool is_variadic(std::span<const IdlType> parameters) {
  return !parameters.empty() && parameters.back().is_variadic;
}

const IdlType& parameter_at(const Native& native, std::size_t index) {
  const std::span<const IdlType> parameters = native.type->parameters;
  return parameters[std::min(index, parameters.size() - 1)];
}

// https://webidl.spec.whatwg.org/#dfn-overload-resolution-algorithm
const Native& choose_overload(const Overloads& overloads, const Call& call) {
  std::size_t most_parameters = 0;
  for (const Native& each : overloads) {
    const std::span<const IdlType> parameters = each.type->parameters;
    most_parameters = std::max(most_parameters, is_variadic(parameters) ? call.count() : parameters.size());
  }
  const std::size_t count = std::min(call.count(), most_parameters);

  std::vector<const Native*> candidates;
  for (const Native& each : overloads) {
    const std::span<const IdlType> parameters = each.type->parameters;
    if (each.required_arguments <= count && (count <= parameters.size() || is_variadic(parameters)))
      candidates.push_back(&each);
  }
  if (candidates.empty()) throw type_error(fmt::format("no overload takes {} argument(s)", count));

  // The first argument for which the candidates want different types decides.
  std::vector<IdlType> types(candidates.size());
  for (std::size_t index = 0; index < count; ++index) {
    std::ranges::transform(candidates, types.begin(),
                           [&](const Native* each) { return parameter_at(*each, index); });
    if (std::ranges::count(types, types.front()) != std::ssize(types))
      return *candidates[choose_type(types, call.argument(index))];
  }
  return *candidates.front();
}

Value invoke_overload(const void* overloads, const Call& call) {
  return choose_overload(*static_cast<const Overloads*>(overloads), call).run(call);
}

void destroy_overloads(const void* overloads) {
  delete static_cast<const Overloads*>(overloads);
}

Native overloaded(std::initializer_list<Native> overloads) {
  static constexpr Native::Type kThrowing{invoke_overload, destroy_overloads, {}, false};
  static constexpr Native::Type kRejecting{invoke_overload, destroy_overloads, {}, true};
  const Native& first = *overloads.begin();
  if (overloads.size() == 1) return first;
  Native all(first.type->returns_promise ? kRejecting : kThrowing, new Overloads(overloads));
  all.required_arguments = std::ranges::min(overloads, {}, &Native::required_arguments).required_arguments;
  return all;
}

}  // namespace

Native::Native() = default;
Native::Native(const Native&) = default;
Native& Native::operator=(const Native&) = default;
Native::~Native() = default;

Native::Native(const Type& function_type, const void* owned_function)
    : type(&function_type), function(owned_function, function_type.destroy) {
  for (unsigned i = 0; i < type->parameters.size(); ++i) {
    if (!type->parameters[i].is_optional && !type->parameters[i].is_variadic) required_arguments = i + 1;
  }
}

namespace detail {

BinderBase::BinderBase(Interface& interface, Exposure exposure) : interface_(interface) {
  interface_.exposure |= exposure;
}

void BinderBase::set_constructor(std::initializer_list<Native> overloads) {
  interface_.constructor = overloaded(overloads);
  interface_.constructor.name = interface_.name;
}

void BinderBase::add_method(Member::Kind kind, std::string_view name,
                            std::initializer_list<Native> overloads) {
  add(kind, name, overloaded(overloads), {}).native.name = name;
}

void BinderBase::add_attribute(Member::Kind kind, std::string_view name, const Native& getter,
                               const Native& setter) {
  Member& member = add(kind, name, getter, setter);
  member.native.name = "get " + member.name;
  member.setter.name = "set " + member.name;
  member.setter.required_arguments = 0;  // Called with none, it is given undefined.
  interface_.has_unforgeable_members |= kind == Member::Kind::unforgeable_attribute;
}

void BinderBase::add_constant(std::string_view name, double value) {
  add(Member::Kind::constant, name, {}, {}).constant = value;
}

void BinderBase::add_unscopables(std::initializer_list<const char*> members) {
  interface_.unscopables.insert(interface_.unscopables.end(), members);
}

Member& BinderBase::add(Member::Kind kind, std::string_view name, Native native, Native setter) {
  if (kind != Member::Kind::static_method && kind != Member::Kind::static_attribute)
    native.receiver = setter.receiver = &interface_;
  interface_.members.push_back({kind, std::string(name), member_exposure_, native, setter});
  index_last_member(interface_);
  return interface_.members.back();
}

}  // namespace detail
}  // namespace bulkhead::js
