// What a run needs of a browser, so that Bulkhead and Chromium go through the same steps. Calls block; it
// belongs to the thread that starts it.
#pragma once

#include <sys/types.h>

#include <algorithm>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "tools/experiments/runner/results.h"

namespace bulkhead::experiments {

// Long enough for the busy tab's script to have begun.
inline constexpr std::chrono::milliseconds kBusyHeadStart(20);

struct Census {
  struct Renderer {
    std::vector<int> tabs;  // Those whose main frames it holds.
    std::set<std::string> sites;
  };

  std::vector<Renderer> renderers;  // Those that hold a document, so not the spare.
  int discarded = 0;
  std::optional<int> shared_at_limit;  // Documents that the limit made share, if the browser tells.
};

// An Error from these ends the run. What goes wrong with one page is a page error instead.
class TabbedBrowser {
 public:
  virtual ~TabbedBrowser() = default;

  virtual pid_t pid() = 0;

  // Opens a tab and waits for its load event. Returns the tab, or none if its page did not load.
  virtual Result<std::optional<int>> open(const std::string& url) = 0;

  // A discarded tab begins to load again.
  virtual Status show(int tab) = 0;
  virtual Status wait_until_loaded(int tab) = 0;

  virtual Result<Census> take_census() = 0;

  // From now on no tab is discarded to save memory, so a census stays true.
  virtual Status lift_memory_budget() { return {}; }

  // While `script` runs in one tab, asks each of the others a trivial question. Returns how long each took.
  virtual Result<std::vector<double>> delays_beside(int busy_tab, const std::string& script,
                                                    const std::vector<int>& others) = 0;

  // Returns how many tabs went with it.
  virtual Result<int> kill_renderer_of(int tab) = 0;

  // Waits until its processes have gone.
  virtual Status finish() = 0;

  const std::vector<std::string>& page_errors() const { return page_errors_; }
  // The list is whole after finish().
  const std::vector<FailedRequest>& failed_requests() const { return failed_requests_; }

 protected:
  void add_page_error(std::string error) { page_errors_.push_back(std::move(error)); }

  // A page that polls, or that is loaded again, repeats its failures.
  void add_failed_request(FailedRequest request) {
    if (std::ranges::count(failed_requests_, request) == 0) failed_requests_.push_back(std::move(request));
  }

 private:
  std::vector<std::string> page_errors_;
  std::vector<FailedRequest> failed_requests_;
};

Result<std::unique_ptr<TabbedBrowser>> start_bulkhead(const Sweep& sweep, const Cell& cell);
Result<std::unique_ptr<TabbedBrowser>> start_chromium(const Sweep& sweep, const Cell& cell);

}  // namespace bulkhead::experiments
