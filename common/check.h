// Assertions for our own bugs. They stay on in every build, and are never used on a peer's input.
#pragma once

namespace bulkhead {

[[noreturn]] void check_failed(const char* condition, const char* file, int line);

}  // namespace bulkhead

#define BULKHEAD_CHECK(condition) \
  ((condition) ? static_cast<void>(0) : ::bulkhead::check_failed(#condition, __FILE__, __LINE__))
