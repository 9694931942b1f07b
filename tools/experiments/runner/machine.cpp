#include "tools/experiments/runner/machine.h"

#include <boost/json/value.hpp>
#include <boost/version.hpp>
#include <sys/utsname.h>
#include <unistd.h>

#include <thread>

#include "common/file.h"
#include "common/text.h"

namespace bulkhead::experiments {
namespace {

// Null on a kernel that does not name it.
boost::json::value processor_name() {
  const Result<std::string> processors = read_file("/proc/cpuinfo");
  if (!processors) return nullptr;
  for (const std::string_view line : split(*processors, "\n")) {
    if (line.starts_with("model name")) return boost::json::string(trim(line.substr(line.find(':') + 1)));
  }
  return nullptr;
}

}  // namespace

boost::json::object describe_machine() {
  utsname system{};
  ::uname(&system);
  return {{"processor", processor_name()},
          {"architecture", system.machine},
          {"cores", std::thread::hardware_concurrency()},
          {"memory_mib", (::sysconf(_SC_PHYS_PAGES) * ::sysconf(_SC_PAGESIZE)) >> 20},
          {"kernel", system.release}};
}

boost::json::object describe_versions(int method) {
  return {{"bulkhead", BULKHEAD_VERSION},
          {"method", method},
          {"build_type", BULKHEAD_BUILD_TYPE},
          {"compiler", BULKHEAD_COMPILER},
          {"spidermonkey", BULKHEAD_SPIDERMONKEY_VERSION},
          {"boost", fmt::format("{}.{}", BOOST_VERSION / 100000, BOOST_VERSION / 100 % 1000)}};
}

}  // namespace bulkhead::experiments
