// The tabs that every run opens: generated ones, a user's URLs, or a folder of pages. A value; any thread.
#pragma once

#include <boost/json/object.hpp>

#include <cstdint>
#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include "tools/experiments/runner/options.h"

namespace bulkhead::experiments {

struct Workload {
  // These add to and read a sweep's `workload`, which holds only what differs from the plainest one.
  static void plan(OptionReader& options, boost::json::object& stored);
  static Workload from(const boost::json::object& stored);

  bool is_generated() const { return urls.empty(); }

  // What has to be served, if anything.
  std::filesystem::path served_folder() const;

  // In the order of opening. A generated workload has a tab for each site first, and then tabs on random
  // sites.
  std::vector<std::string> tab_urls(std::uint16_t port) const;

  int tabs = 0;
  int sites = 0;
  std::uint32_t seed = 0;
  int frames = 0;                 // Of other sites, in each generated page.
  double skew = 0;                // The site of rank k is chosen in proportion to 1 / k^skew.
  std::vector<std::string> urls;  // The user's; or with a folder, paths within it.
  std::filesystem::path folder;
  int dwell_ms = 0;  // How long each tab is shown in turn. Zero leaves that out.
  double memory_budget_mib = 0;
};

// Adds the site of a web page's URL. Other URLs have none that isolation is about.
void add_site_of(const std::string& url, std::set<std::string>& sites);

}  // namespace bulkhead::experiments
