// Failures of the world (network, disk, memory) and of peers travel as values, with their cause.
#pragma once

#include <fmt/core.h>

#include <string>
#include <string_view>
#include <utility>
#include <variant>

#include "common/check.h"

namespace bulkhead {

struct Error {
  std::string message;  // One line that a user can act on.
};

template <typename... Args>
Error fail(fmt::format_string<Args...> format, Args&&... args) {
  return Error{fmt::format(format, std::forward<Args>(args)...)};
}

// "cannot ACTION: " and the text for the current errno.
Error system_error(std::string_view action);

template <typename T = std::monostate>
class [[nodiscard]] Result {
 public:
  Result() = default;
  Result(T value) : state_(std::move(value)) {}
  Result(Error error) : state_(std::move(error)) {}

  explicit operator bool() const { return state_.index() == 0; }

  T& operator*() & { return *value_of(state_); }
  const T& operator*() const& { return *value_of(state_); }
  T&& operator*() && { return std::move(*value_of(state_)); }
  T* operator->() { return value_of(state_); }
  const T* operator->() const { return value_of(state_); }

  const Error& error() const {
    BULKHEAD_CHECK(state_.index() == 1);
    return *std::get_if<1>(&state_);
  }

 private:
  static auto* value_of(auto& state) {
    BULKHEAD_CHECK(state.index() == 0);
    return std::get_if<0>(&state);
  }

  std::variant<T, Error> state_;
};

// The result of an action that has no value: `return {};` on success.
using Status = Result<>;

}  // namespace bulkhead
