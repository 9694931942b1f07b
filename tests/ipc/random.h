// Repeatable randomness for property tests. A failure shows its seed.
#pragma once

#include <cstddef>
#include <random>
#include <string>

#include "tests/support/runner/catch.h"

namespace bulkhead::test {

class Random {
 public:
  explicit Random(unsigned seed) : engine_(seed) {}

  std::uint64_t bits() { return engine_(); }
  std::size_t below(std::size_t limit) { return engine_() % limit; }
  bool coin() { return below(2) == 0; }

  std::string bytes(std::size_t size) {
    std::string bytes(size, '\0');
    for (char& byte : bytes) {
      byte = static_cast<char>(engine_());
    }
    return bytes;
  }

 private:
  std::mt19937_64 engine_;
};

}  // namespace bulkhead::test

// Runs the rest of the test case once for each of `count` seeds, with a Random called `random`.
#define FOR_EACH_SEED(count)                        \
  const unsigned seed = GENERATE(range(0U, count)); \
  CAPTURE(seed);                                    \
  ::bulkhead::test::Random random(seed)
