// Stands in for libFuzzer in the ordinary test suite, with any compiler: it gives a fuzzer each file of a
// folder, and then random edits of those files. The generator has a fixed seed, so a failure repeats.
#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <random>
#include <string>
#include <vector>

#include "common/file.h"
#include "common/numbers.h"
#include "tests/fuzz/support/fuzz.h"

namespace bulkhead {
namespace {

class Mutator {
 public:
  explicit Mutator(std::vector<std::string> seeds) : seeds_(std::move(seeds)) {}

  std::string next() {
    std::string input = any_seed();
    for (std::size_t edits = 1 + below(8); edits > 0; --edits) {
      edit(input);
    }
    return input;
  }

 private:
  std::size_t below(std::size_t limit) { return random_() % limit; }
  const std::string& any_seed() { return seeds_[below(seeds_.size())]; }

  void edit(std::string& input) {
    const std::size_t at = below(input.size() + 1);
    const std::string& other = any_seed();
    switch (below(4)) {
      case 0:
        input.replace(at, 1, 1, static_cast<char>(random_()));
        break;
      case 1:
        input.erase(at, 1 + below(16));
        break;
      case 2:
        input.insert(at, other, below(other.size() + 1), 1 + below(48));
        break;
      default:
        input.replace(at, 1, 1, below(2) == 0 ? '\0' : '\xff');
    }
  }

  std::vector<std::string> seeds_;
  std::mt19937 random_{1};
};

std::vector<std::string> read_seeds(const std::filesystem::path& folder) {
  std::vector<std::string> seeds;
  for (const std::filesystem::directory_entry& file : std::filesystem::directory_iterator(folder)) {
    Result<std::string> seed = read_file(file.path());
    BULKHEAD_CHECK(static_cast<bool>(seed));
    seeds.push_back(std::move(*seed));
  }
  std::ranges::sort(seeds);
  BULKHEAD_CHECK(!seeds.empty());
  return seeds;
}

}  // namespace
}  // namespace bulkhead

int main(int count, char** arguments) {
  const std::optional<unsigned> runs =
      count == 3 ? bulkhead::parse_number<unsigned>(arguments[2]) : std::nullopt;
  if (!runs) {
    fmt::print(stderr, "usage: {} SEEDS-FOLDER RUNS\n", arguments[0]);
    return 2;
  }
  const std::vector<std::string> seeds = bulkhead::read_seeds(arguments[1]);
  std::ranges::for_each(seeds, bulkhead::fuzz);
  bulkhead::Mutator mutator(seeds);
  for (unsigned run = 0; run < *runs; ++run) {
    bulkhead::fuzz(mutator.next());
  }
}
