// For the steps of a test that are not what it tests.
#pragma once

#include <stdexcept>
#include <utility>

#include "common/result.h"

namespace bulkhead::test {

// The value, or an exception that fails the test with the error's text.
template <typename T>
T must(Result<T> result) {
  if (!result) throw std::runtime_error(result.error().message);
  return *std::move(result);
}

}  // namespace bulkhead::test
