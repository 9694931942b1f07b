// Binds C++ functions to an interface, one line each:
//
//   Binder<Node>(kWindow).getter("parentNode", &Node::parent).method("hasChildNodes", &Node::has_children);
//
// A method, getter or setter is a member function, or any function whose first parameter is the object. Its
// parameters' types (idl.h) say what scripts must pass. The check of `this`, the count of arguments, the
// conversions and the exceptions (exception.h) are all taken care of.
#pragma once

#include <initializer_list>
#include <span>
#include <string_view>
#include <type_traits>
#include <utility>

#include "renderer-process/js/convert.h"
#include "renderer-process/js/promise.h"

namespace bulkhead::js {
namespace detail {

// Hundreds of functions are bound, so the templates here are kept few and small, and functions of one
// signature share theirs.

template <typename Result, typename... Parameters>
struct Signature {};

// The signature of a function, with the object of a member function as its first parameter.
template <typename Result, typename... Parameters>
Signature<Result, Parameters...> signature_of(Result (*)(Parameters...));
template <typename Result, typename Self, typename... Parameters>
Signature<Result, Self&, Parameters...> signature_of(Result (Self::*)(Parameters...));
template <typename Result, typename Self, typename... Parameters>
Signature<Result, Self&, Parameters...> signature_of(Result (Self::*)(Parameters...) const);
template <typename Result, typename Lambda, typename... Parameters>
Signature<Result, Parameters...> signature_of_lambda(Result (Lambda::*)(Parameters...) const);
template <typename Lambda>
auto signature_of(Lambda) -> decltype(signature_of_lambda(&Lambda::operator()));

template <typename MemberFunction>
struct Method {
  MemberFunction function;

  template <typename Self, typename... Arguments>
  decltype(auto) operator()(Self& self, Arguments&&... arguments) const {
    return (self.*function)(static_cast<Arguments&&>(arguments)...);
  }
};

// What is kept of a function. A lambda without captures becomes a plain pointer.
template <typename Function>
struct Stored {
  using Type = Function;
};
template <typename Function>
  requires std::is_member_function_pointer_v<Function>
struct Stored<Function> {
  using Type = Method<Function>;
};
template <typename Function>
  requires requires(Function function) { +function; }
struct Stored<Function> {
  using Type = decltype(+std::declval<Function>());
};

template <typename T>
decltype(auto) argument(const Call& call, std::size_t index) {
  if constexpr (Converter<T>::kType.is_variadic) {
    T rest;
    for (; index < call.count(); ++index) {
      rest.push_back(Converter<typename T::value_type>::from(call.argument(index)));
    }
    return rest;
  } else {
    return Converter<T>::from(call.argument(index));
  }
}

// It is a class because only braces make C++ convert the arguments from left to right.
template <bool kHasResult>
struct Invocation {
  template <typename Function, typename... Arguments>
  Invocation(Value& result, const Function& function, Arguments&&... arguments) {
    if constexpr (kHasResult) {
      result = to_js(function(static_cast<Arguments&&>(arguments)...));
    } else {
      function(static_cast<Arguments&&>(arguments)...);
    }
  }
};

// `Self` is void for a function that takes no object.
template <typename Function, typename Self, typename Result, typename Indices, typename... Parameters>
struct Thunk;

template <typename Function, typename Self, typename Result, std::size_t... kIndices, typename... Parameters>
struct Thunk<Function, Self, Result, std::index_sequence<kIndices...>, Parameters...> {
  static Value invoke(const void* stored, [[maybe_unused]] const Call& call) {
    const Function& function = *static_cast<const Function*>(stored);
    Value result;
    if constexpr (std::is_void_v<Self>) {
      Invocation<!std::is_void_v<Result>>{result, function, argument<Parameters>(call, kIndices)...};
    } else {
      Invocation<!std::is_void_v<Result>>{result, function, static_cast<Self&>(call.self()),
                                          argument<Parameters>(call, kIndices)...};
    }
    return result;
  }

  static void destroy(const void* stored) { delete static_cast<const Function*>(stored); }

  static constexpr IdlType kParameters[] = {Converter<Parameters>::kType...,
                                            {}};  // An array cannot be empty.
  static constexpr Native::Type kType{
      invoke, destroy, {kParameters, sizeof...(Parameters)}, std::is_same_v<Result, Promise>};
};

template <typename Function, typename Self, typename Result, typename... Parameters>
using ThunkFor = Thunk<typename Stored<Function>::Type, Self, Result, std::index_sequence_for<Parameters...>,
                       std::remove_cvref_t<Parameters>...>;

template <typename Function, typename Result, typename... Parameters>
ThunkFor<Function, void, Result, Parameters...> function_thunk(Signature<Result, Parameters...>);

// The object is cast only as far as the function needs, so that derived classes share the thunk.
template <typename Function, typename Self, typename Result, typename First, typename... Parameters>
  requires std::is_convertible_v<Self&, First>
ThunkFor<
    Function,
    std::conditional_t<std::is_base_of_v<Cell, std::remove_cvref_t<First>>, std::remove_cvref_t<First>, Self>,
    Result, Parameters...>
    method_thunk(Signature<Result, First, Parameters...>);

// The part of Binder that does not depend on the class.
class BinderBase {
 protected:
  BinderBase(Interface& interface, Exposure exposure);

  // More than one function makes overloads: https://webidl.spec.whatwg.org/#dfn-overload-resolution-algorithm
  void set_constructor(std::initializer_list<Native> overloads);
  void add_method(Member::Kind kind, std::string_view name, std::initializer_list<Native> overloads);
  void add_attribute(Member::Kind kind, std::string_view name, const Native& getter,
                     const Native& setter = {});
  void add_constant(std::string_view name, double value);
  void add_unscopables(std::initializer_list<const char*> members);

  Interface& interface_;
  Exposure member_exposure_ = kEverywhere;

 private:
  Member& add(Member::Kind kind, std::string_view name, Native native, Native setter);
};

}  // namespace detail

template <typename Function>
Native native(Function function) {
  using Thunk = decltype(detail::function_thunk<Function>(detail::signature_of(function)));
  return {Thunk::kType, static_cast<const void*>(
                            new typename detail::Stored<Function>::Type{static_cast<Function&&>(function)})};
}

// Functions are taken by value, which turns the name of a function into a pointer.
// NOLINTBEGIN(performance-unnecessary-value-param)
template <typename Self>
class Binder : detail::BinderBase {
 public:
  // `exposure` is where scripts find the interface by name.
  explicit Binder(Exposure exposure) : BinderBase(Self::own_interface, exposure) {}

  // For an interface whose objects are Selfs, but which has no class of its own.
  Binder(Interface& interface, Exposure exposure) : BinderBase(interface, exposure) {}

  Binder& kind(Interface::Kind interface_kind) {
    interface_.kind = interface_kind;
    return *this;
  }

  // The members that follow exist only in these globals.
  Binder& only_in(Exposure exposure) {
    member_exposure_ = exposure;
    return *this;
  }

  Binder& constructor(auto... overloads) {
    set_constructor({native(overloads)...});
    return *this;
  }

  // `save` makes CloneFields of an object, and `revive` a new object of those. They may come from another
  // process.
  Binder& cloneable(auto save, auto revive) {
    interface_.clone = {[save](const Cell& cell) { return save(static_cast<const Self&>(cell)); },
                        [revive](const CloneFields& fields) { return revive(fields).value(); }};
    return *this;
  }

  Binder& method(std::string_view name, auto... overloads) {
    add_method(Member::Kind::method, name, {on_self(overloads)...});
    return *this;
  }

  Binder& static_method(std::string_view name, auto... overloads) {
    add_method(Member::Kind::static_method, name, {native(overloads)...});
    return *this;
  }

  Binder& static_getter(std::string_view name, auto get) {
    add_attribute(Member::Kind::static_attribute, name, native(get));
    return *this;
  }

  Binder& getter(std::string_view name, auto get) {
    add_attribute(Member::Kind::attribute, name, on_self(get));
    return *this;
  }

  // A setter that takes an enumeration is not called for any other string.
  Binder& attribute(std::string_view name, auto get, auto set) {
    add_attribute(Member::Kind::attribute, name, on_self(get), on_self(set));
    return *this;
  }

  // A getter that a script may overwrite: https://webidl.spec.whatwg.org/#Replaceable
  Binder& replaceable(std::string_view name, auto get) {
    add_attribute(Member::Kind::replaceable_attribute, name, on_self(get));
    return *this;
  }

  // A getter, and perhaps a setter, that each object has for its own and that no script can redefine:
  // https://webidl.spec.whatwg.org/#LegacyUnforgeable
  Binder& unforgeable(std::string_view name, auto... accessors) {
    add_attribute(Member::Kind::unforgeable_attribute, name, on_self(accessors)...);
    return *this;
  }

  Binder& constant(std::string_view name, double value) {
    add_constant(name, value);
    return *this;
  }

  // Members that `with` and event handler attributes do not see: https://webidl.spec.whatwg.org/#Unscopable
  Binder& unscopable(std::initializer_list<const char*> members) {
    add_unscopables(members);
    return *this;
  }

 private:
  template <typename Function>
  static Native on_self(const Function& function) {
    using Thunk = decltype(detail::method_thunk<Function, Self>(detail::signature_of(function)));
    return {Thunk::kType, static_cast<const void*>(new typename detail::Stored<Function>::Type{function})};
  }
};
// NOLINTEND(performance-unnecessary-value-param)

// A function object for scripts. Its captures are roots, which live as long as it is reachable.
Value make_function(const Native& native);

}  // namespace bulkhead::js
