#include "tests/fuzz/support/fuzz.h"

#include <cstddef>

// https://llvm.org/docs/LibFuzzer.html#fuzz-target
// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  bulkhead::fuzz({data, size});
  return 0;
}
