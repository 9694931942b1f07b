#include "renderer-process/js/small_blocks.h"

#include <malloc.h>

#include <algorithm>
#include <cstdint>
#include <random>
#include <span>
#include <vector>

#include "common/sanitizers.h"
#include "tests/support/runner/catch.h"

namespace bulkhead::js {

TEST_CASE("blocks of every size keep their contents while others come and go") {
  std::mt19937 random(1);
  std::vector<std::span<std::uint8_t>> blocks;
  const auto mark_of = [](std::span<std::uint8_t> block) { return static_cast<std::uint8_t>(block.size()); };
  const auto free_one = [&] {
    std::swap(blocks[random() % blocks.size()], blocks.back());
    const std::span<std::uint8_t> block = blocks.back();
    const bool is_intact = std::ranges::count(block, mark_of(block)) == std::ssize(block);
    free_block(block.data(), block.size());
    blocks.pop_back();
    return is_intact;
  };
  for (int round = 0; round < 20'000; ++round) {
    const std::size_t size = random() % 300 + 1;
    blocks.emplace_back(static_cast<std::uint8_t*>(allocate_block(size)), size);
    REQUIRE(reinterpret_cast<std::uintptr_t>(blocks.back().data()) % (size % 16 == 0 ? 16 : 8) == 0);
    std::ranges::fill(blocks.back(), mark_of(blocks.back()));
    if (random() % 3 == 0) REQUIRE(free_one());
  }
  while (!blocks.empty()) {
    REQUIRE(free_one());
  }
}

TEST_CASE("small blocks take little more than their size, and their pages go back to malloc") {
  if (kHasSanitizer) return;  // It replaces malloc.
  constexpr std::size_t kBytes = 88;
  std::vector<void*> blocks(10'000);
  free_spare_slabs();
  const std::size_t before = ::mallinfo2().uordblks;
  std::ranges::generate(blocks, [] { return allocate_block(kBytes); });
  CHECK(::mallinfo2().uordblks - before < blocks.size() * kBytes * 105 / 100);
  for (void* block : blocks) {
    free_block(block, kBytes);
  }
  free_spare_slabs();
  // What malloc trimmed off to align the slabs stays in its thread's cache, and counts as in use.
  CHECK(::mallinfo2().uordblks < before + blocks.size() * kBytes / 20);
}

}  // namespace bulkhead::js
