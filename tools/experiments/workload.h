// The tabs that every run opens. A value; any thread.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace bulkhead::experiments {

struct Workload {
  // Each tab's host, in the order of opening. First comes a tab for each site, then tabs on random sites.
  std::vector<std::string> hosts() const;

  int tabs = 24;
  int sites = 6;  // No more than `tabs`.
  std::uint32_t seed = 1;
};

}  // namespace bulkhead::experiments
