#include "browser-process/process/system_limits.h"

#include "common/system_resources.h"
#include "tests/support/runner/catch.h"
#include "tests/support/temporary_folder.h"

namespace bulkhead {

TEST_CASE("the default limit is half of the memory at 85 MiB each, and at least 3") {
  CHECK(process_limit_for_memory(std::uint64_t{16} << 30) == 96);
  CHECK(process_limit_for_memory(std::uint64_t{256} << 20) == 3);
}

TEST_CASE("a control group is held to the lowest limit above it") {
  const test::TemporaryFolder root({{"a/memory.max", "3000\n"},
                                    {"a/b/memory.max", "max\n"},
                                    {"a/b/c/memory.max", "5000\n"},
                                    {"free/memory.max", "max\n"},
                                    {"memory/memory.limit_in_bytes", "700\n"}});
  CHECK(cgroup_memory_limit("0::/a/b/c\n", root.path()) == 3000U);
  CHECK(cgroup_memory_limit("0::/free\n", root.path()) == std::nullopt);
  CHECK(cgroup_memory_limit("5:cpu:/x\n4:memory:/docker/not-mounted\n", root.path()) == 700U);
}

}  // namespace bulkhead
