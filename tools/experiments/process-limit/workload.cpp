#include "tools/experiments/process-limit/workload.h"

#include <boost/json/value_from.hpp>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <random>

#include "common/json/json_reader.h"
#include "common/numbers.h"
#include "common/url/site.h"
#include "tools/experiments/process-limit/url_list.h"
#include "tools/experiments/runner/experiment.h"

namespace bulkhead::experiments {
namespace {

constexpr int kUsualTabs = 24;
constexpr int kUsualSites = 6;
constexpr int kMostFrames = 100;
constexpr double kMostSkew = 10;

// "localhost" counts as a public suffix, so each name directly under it is a site of its own.
std::string generated_host(int site) {
  return fmt::format("site{}.localhost", site + 1);
}

class SiteChooser {
 public:
  SiteChooser(const Workload& workload, std::uint32_t seed) : random_(seed), is_skewed_(workload.skew > 0) {
    for (int rank = 1; rank <= workload.sites; ++rank) {
      weights_.push_back(std::pow(rank, -workload.skew));
    }
  }

  int any() {
    if (is_skewed_) return std::discrete_distribution(weights_.begin(), weights_.end())(random_);
    return std::uniform_int_distribution(0, static_cast<int>(weights_.size()) - 1)(random_);
  }

  // Each differs from `own`, and from the others for as long as there are sites left.
  std::vector<std::string> hosts_other_than(int own, int count) {
    std::vector<std::string> hosts;
    std::vector<double> left;
    while (std::ssize(hosts) < count) {
      if (hosts.size() % (weights_.size() - 1) == 0) left = weights_;
      left[own] = 0;
      const int site = std::discrete_distribution(left.begin(), left.end())(random_);
      left[site] = 0;
      hosts.push_back(generated_host(site));
    }
    return hosts;
  }

 private:
  std::mt19937 random_;
  bool is_skewed_;
  std::vector<double> weights_;
};

void plan_generated(OptionReader& options, boost::json::object& stored) {
  const std::int64_t tabs = options.count("--tabs", kUsualTabs);
  const std::int64_t sites = options.count("--sites", std::min<std::int64_t>(kUsualSites, tabs));
  const std::int64_t frames = options.count("--frames", 0, 0, kMostFrames);
  const double skew = parse_number<double>(options.text("--skew", "0")).value_or(-1);
  if (sites > tabs)
    options.reject(fail("--sites={} needs a tab for each site, but --tabs is {}", sites, tabs));
  if (frames > 0 && sites < 2)
    options.reject(fail("--frames are of other sites, so they need --sites=2 or more"));
  if (std::isnan(skew) || skew < 0 || skew > kMostSkew) {
    options.reject(fail("--skew: \"{}\" is not a number from 0 to {}", options.text("--skew"), kMostSkew));
  }
  stored["tabs"] = tabs;
  stored["sites"] = sites;
  if (frames > 0) stored["frames"] = frames;
  if (skew > 0) stored["skew"] = skew;
}

void plan_from_list(OptionReader& options, boost::json::object& stored) {
  for (const char* generating : {"--sites", "--frames", "--skew"}) {
    if (options.has(generating))
      options.reject(fail("{} shapes generated pages, so it cannot go with --urls", generating));
  }
  const std::filesystem::path path = options.text("--urls");
  const auto most = static_cast<std::size_t>(options.count("--tabs", kLargestCount + 1));
  std::error_code ignored;
  const bool is_folder = std::filesystem::is_directory(path, ignored);
  const Result<std::vector<std::string>> urls =
      is_folder ? list_pages(path, most) : read_url_list(path, most);
  if (!urls) return options.reject(fail("--urls: {}", urls.error().message));
  if (std::ssize(*urls) > kLargestCount) {
    return options.reject(fail("--urls: there are more than {}; --tabs=N takes the first N", kLargestCount));
  }
  std::set<std::string> sites;
  for (const std::string& url : *urls) {
    add_site_of(url, sites);
  }
  stored["tabs"] = std::ssize(*urls);
  stored["sites"] = std::max<std::int64_t>(std::ssize(sites), 1);
  stored["urls"] = boost::json::value_from(*urls);
  if (is_folder) stored["folder"] = std::filesystem::canonical(path, ignored).string();
}

}  // namespace

void Workload::plan(OptionReader& options, boost::json::object& stored) {
  options.has("--urls") ? plan_from_list(options, stored) : plan_generated(options, stored);
  if (options.has("--memory-budget")) stored["memory_budget_mib"] = options.mebibytes("--memory-budget");
  if (options.has("--memory-budget") || options.has("--dwell")) {
    stored["dwell_ms"] = std::max<std::int64_t>(1, options.milliseconds("--dwell", "100ms"));
  }
}

Workload Workload::from(const boost::json::object& stored) {
  Workload workload{.tabs = integer_of(stored, "tabs"),
                    .sites = std::max(1, integer_of(stored, "sites")),
                    .seed = static_cast<std::uint32_t>(number_of(stored, "seed")),
                    .frames = integer_of(stored, "sites") > 1 ? integer_of(stored, "frames") : 0,
                    .skew = number_of(stored, "skew"),
                    .folder = text_of(stored, "folder"),
                    .dwell_ms = integer_of(stored, "dwell_ms"),
                    .memory_budget_mib = number_of(stored, "memory_budget_mib")};
  if (const boost::json::value* urls = stored.if_contains("urls"); urls && urls->is_array()) {
    for (const boost::json::value& url : urls->get_array()) {
      if (url.is_string()) workload.urls.emplace_back(url.get_string());
    }
  }
  return workload;
}

std::filesystem::path Workload::served_folder() const {
  return is_generated() ? experiment_files() / "process-limit/site" : folder;
}

std::vector<std::string> Workload::tab_urls(std::uint16_t port) const {
  if (!is_generated() && folder.empty()) return urls;
  std::vector<std::string> all;
  all.reserve(urls.size());
  for (const std::string& path : urls) {
    all.push_back(fmt::format("http://pages.localhost:{}{}", port, path));
  }
  // Frames have a sequence of their own, so that adding them leaves the tabs on the same sites.
  SiteChooser for_tabs(*this, seed);
  SiteChooser for_frames(*this, ~seed);
  for (int tab = 0; is_generated() && tab < tabs; ++tab) {
    const int site = tab < sites ? tab : for_tabs.any();
    all.push_back(fmt::format("http://{}:{}/", generated_host(site), port));
    if (frames > 0)
      all.back() += fmt::format("?frames={}", fmt::join(for_frames.hosts_other_than(site, frames), ","));
  }
  return all;
}

void add_site_of(const std::string& url, std::set<std::string>& sites) {
  const Result<Url> parsed = Url::parse(url);
  if (parsed && parsed->is_http()) sites.insert(Site::of(Origin::of(*parsed)).serialize());
}

}  // namespace bulkhead::experiments
