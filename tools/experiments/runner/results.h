// What a sweep set out to do, what each of its runs measured, and what that comes to. Values; any thread.
#pragma once

#include <boost/json/object.hpp>
#include <boost/json/value.hpp>

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "common/result.h"

namespace bulkhead::experiments {

// One value for each of the experiment's settings, such as {"model": "tab", "limit": 4}.
using Cell = boost::json::object;

// A request that got no response, or a status of 400 or more.
struct FailedRequest {
  // Whether `pattern` occurs in the URL. A * in the pattern stands for any text.
  bool matches(std::string_view pattern) const;
  std::string describe() const;

  bool operator==(const FailedRequest&) const = default;

  std::string page;  // The URL that its tab was opened with.
  std::string url;
  std::string cause;
};

struct Measurement {
  // One value of a figure, or one for each tab or input. A figure that does not apply is absent.
  std::map<std::string, std::vector<double>, std::less<>> figures;
  // A page that broke looks cheap, so these go with the figures.
  std::vector<std::string> page_errors;
  std::vector<FailedRequest> failed_requests;
};

struct Sweep {
  bool measures_the_same_as(const Sweep& other) const;

  void ignore_urls(const std::vector<std::string>& patterns);
  bool ignores(const FailedRequest& request) const;
  // The page errors, and the failed requests that are not ignored.
  std::vector<std::string> errors_in(const Measurement& measurement) const;

  std::vector<Cell> cells;
  int repeat = 3;
  boost::json::object workload;              // What every run does. It includes the seed.
  std::vector<std::string> browser_options;  // The same in every run.
  std::vector<std::string> ignored_urls;     // Patterns. They change the conclusions, and not the runs.
};

struct Run {
  Cell cell;
  int repeat = 0;  // From 1.
  Result<Measurement> outcome;
};

// One use of the command, which contributed runs.
struct Source {
  std::vector<std::string> command;
  boost::json::object machine;
  boost::json::object versions;

  bool operator==(const Source&) const = default;
};

struct Results {
  // The runs that are still to do. Each round is shuffled, so that a machine that warms up or gets busy
  // favours no cell.
  std::vector<Run> missing_runs() const;

  // Why no conclusion can be drawn, if none can.
  std::vector<std::string> problems() const;

  // Takes in the cells and runs of results that measure the same.
  void merge(const Results& other);

  std::string experiment;
  std::vector<Source> sources;  // Not empty. There are more after a resumption or a merge.
  Sweep sweep;
  std::vector<Run> runs;  // Those that have ended, in their order.
};

struct Spread {
  // `values` is not empty.
  static Spread of(std::vector<double> values);

  double least;
  double median;
  double percentile_95;  // By nearest rank, so it is a value that occurred.
  double most;
};

struct CellSummary {
  std::optional<Spread> find(std::string_view figure) const;
  double median(std::string_view figure) const { return find(figure).value_or(Spread{}).median; }
  double least(std::string_view figure) const { return find(figure).value_or(Spread{}).least; }
  double most(std::string_view figure) const { return find(figure).value_or(Spread{}).most; }
  std::span<const double> runs(std::string_view figure) const;

  Cell cell;
  std::map<std::string, Spread, std::less<>> figures;  // Over all the values of the runs that succeeded.
  std::map<std::string, std::vector<double>, std::less<>> repeats;  // The median of each of those runs.
  int succeeded = 0;
  int failed = 0;
  std::size_t page_errors = 0;
};

std::vector<CellSummary> summarize(const Results& results);

// The cells that no other clearly beats in `figure`, in their order. Several are a tie.
std::vector<CellSummary> lowest_in(std::string_view figure, const std::vector<CellSummary>& cells);

}  // namespace bulkhead::experiments
