#include "tools/experiments/workload.h"

#include <fmt/core.h>

#include <random>

namespace bulkhead::experiments {

std::vector<std::string> Workload::hosts() const {
  std::mt19937 random(seed);
  std::uniform_int_distribution any_site(0, sites - 1);
  std::vector<std::string> hosts;
  hosts.reserve(tabs);
  for (int tab = 0; tab < tabs; ++tab) {
    // "localhost" counts as a public suffix, so each name directly under it is a site of its own.
    hosts.push_back(fmt::format("site{}.localhost", 1 + (tab < sites ? tab : any_site(random))));
  }
  return hosts;
}

}  // namespace bulkhead::experiments
