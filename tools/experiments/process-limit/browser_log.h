// Bulkhead's standard error during one run, which names the requests that failed. A DevTools session would
// name them too, but it holds responses in the memory that is being measured. Any one thread.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "common/result.h"
#include "common/unique_fd.h"

namespace bulkhead::experiments {

struct LoggedFailure {
  int tab = 0;
  std::string url;
  std::string cause;
};

class BrowserLog {
 public:
  // Sets --log-level in `browser_options` so that failed requests are logged.
  static Result<BrowserLog> create(std::vector<std::string>& browser_options);

  BrowserLog(BrowserLog&&) noexcept = default;
  // Passes on to our standard error the lines that the user's own --log-level asks for.
  ~BrowserLog();

  int fd() const { return file_.get(); }
  Result<std::vector<LoggedFailure>> failed_requests() const;

 private:
  BrowserLog(UniqueFd file, std::string level) : file_(std::move(file)), users_level_(std::move(level)) {}

  Result<std::string> text() const;

  UniqueFd file_;
  std::string users_level_;
};

}  // namespace bulkhead::experiments
