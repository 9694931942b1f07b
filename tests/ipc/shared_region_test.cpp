#include "ipc/shared_region.h"

#include <sys/resource.h>

#include <vector>

#include "tests/support/runner/catch.h"

namespace bulkhead::ipc {

TEST_CASE("a process's regions together keep to its memory limit", "[no-sanitizer]") {
  constexpr std::size_t kRegionBytes = std::size_t{300} << 20;
  rlimit usual{};
  REQUIRE(::getrlimit(RLIMIT_DATA, &usual) == 0);
  const rlimit lowered{.rlim_cur = rlim_t{1} << 30, .rlim_max = usual.rlim_max};
  REQUIRE(::setrlimit(RLIMIT_DATA, &lowered) == 0);

  std::vector<SharedRegion> regions;
  const auto add_region = [&] {
    const Result<UniqueFd> memory = SharedRegion::allocate("test", kRegionBytes);
    if (memory) regions.push_back(std::move(*SharedRegion::map(*memory)));
    return static_cast<bool>(memory);
  };
  CHECK((add_region() && add_region() && add_region()));
  CHECK_FALSE(add_region());
  regions.erase(regions.begin());
  CHECK(add_region());
  CHECK_FALSE(add_region());
  ::setrlimit(RLIMIT_DATA, &usual);
}

}  // namespace bulkhead::ipc
