// Binds C++ functions to an interface, one line each:
//
//   Binder<Node>(kWindow).getter("parentNode", &Node::parent).method("hasChildNodes", &Node::has_children);
//
// A method, getter or setter is a member function, or any function whose first parameter is the object.
// The check of `this`, the conversions (convert.h) and the exceptions (exception.h) are all taken care of.
#pragma once

#include <functional>
#include <string>
#include <tuple>
#include <type_traits>
#include <utility>

#include "renderer-process/js/convert.h"
#include "renderer-process/js/promise.h"

namespace bulkhead::js {
namespace detail {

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

template <typename T>
decltype(auto) argument(const Call& call, std::size_t index) {
  if constexpr (std::is_same_v<T, Rest>) {
    Rest rest;
    for (; index < call.count(); ++index) {
      rest.push_back(call.argument(index));
    }
    return rest;
  } else {
    return from_js<T>(call.argument(index));
  }
}

template <typename T>
inline constexpr bool kIsRequired = !kIsOptional<T> && !std::is_same_v<T, Rest> && !std::is_same_v<T, Value>;

// `Self` is void for a function that takes no object.
template <typename Self, typename Result, typename... Parameters, typename Function, std::size_t... Indices>
Native make_native(Function function, std::index_sequence<Indices...> /*indices*/) {
  auto run = [function = std::move(function)](const Call& call) -> Value {
    const auto invoke = [&](auto&&... converted) -> Result {
      if constexpr (std::is_void_v<Self>) {
        return function(std::forward<decltype(converted)>(converted)...);
      } else {
        return std::invoke(function, static_cast<Self&>(call.self()),
                           std::forward<decltype(converted)>(converted)...);
      }
    };
    // Braces, because arguments must be converted from left to right.
    std::tuple<decltype(argument<Parameters>(call, 0))...> arguments{argument<Parameters>(call, Indices)...};
    if constexpr (std::is_void_v<Result>) {
      std::apply(invoke, std::move(arguments));
      return {};
    } else {
      return to_js(std::apply(invoke, std::move(arguments)));
    }
  };
  return {.run = std::move(run),
          .required_arguments = (0U + ... + unsigned{kIsRequired<Parameters>}),
          .returns_promise = std::is_same_v<Result, Promise>};
}

template <typename Function, typename Result, typename... Parameters>
Native make_function(Function function, Signature<Result, Parameters...> /*signature*/) {
  return make_native<void, Result, std::remove_cvref_t<Parameters>...>(
      std::move(function), std::index_sequence_for<Parameters...>());
}

template <typename Self, typename Function, typename Result, typename First, typename... Parameters>
Native make_method(Function function, Signature<Result, First, Parameters...> /*signature*/) {
  return make_native<Self, Result, std::remove_cvref_t<Parameters>...>(
      std::move(function), std::index_sequence_for<Parameters...>());
}

// The part of Binder that does not depend on the class.
class BinderBase {
 protected:
  BinderBase(Interface& interface, Exposure exposure);

  void add(Member::Kind kind, std::string_view name, Native native, Native setter = {});

  Interface& interface_;
  Exposure member_exposure_ = kEverywhere;
};

}  // namespace detail

template <typename Function>
Native native(Function function) {
  return detail::make_function(std::move(function), decltype(detail::signature_of(function))());
}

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

  Binder& constructor(auto create) {
    interface_.constructor = native(std::move(create));
    interface_.constructor.name = interface_.name;
    return *this;
  }

  // `save` makes CloneFields of an object, and `revive` a new object of those. They may come from another
  // process.
  Binder& cloneable(auto save, auto revive) {
    interface_.clone = {[save](const Cell& cell) { return save(static_cast<const Self&>(cell)); },
                        [revive](const CloneFields& fields) { return revive(fields).value(); }};
    return *this;
  }

  Binder& method(std::string_view name, auto function) {
    add(Member::Kind::method, name, on_self(std::move(function)));
    return *this;
  }

  Binder& static_method(std::string_view name, auto function) {
    add(Member::Kind::static_method, name, native(std::move(function)));
    return *this;
  }

  Binder& static_getter(std::string_view name, auto get) {
    add(Member::Kind::static_attribute, name, native(std::move(get)));
    return *this;
  }

  Binder& getter(std::string_view name, auto get) {
    add(Member::Kind::attribute, name, on_self(std::move(get)));
    return *this;
  }

  Binder& attribute(std::string_view name, auto get, auto set) {
    add(Member::Kind::attribute, name, on_self(std::move(get)), on_self(std::move(set)));
    return *this;
  }

  // A getter that a script may overwrite: https://webidl.spec.whatwg.org/#Replaceable
  Binder& replaceable(std::string_view name, auto get) {
    add(Member::Kind::replaceable_attribute, name, on_self(std::move(get)));
    return *this;
  }

  Binder& constant(std::string_view name, int value) {
    add(Member::Kind::constant, name, {});
    interface_.members.back().constant = value;
    return *this;
  }

 private:
  template <typename Function>
  static Native on_self(Function function) {
    return detail::make_method<Self>(std::move(function), decltype(detail::signature_of(function))());
  }
};

// A function object for scripts. Its captures are roots, which live as long as it is reachable.
Value make_function(Native native);

}  // namespace bulkhead::js
