// Tells the trace, the log and any observer what becomes of one request. It belongs to the network thread.
#pragma once

#include <string>

#include "browser-process/network/types/request_event.h"

namespace bulkhead {

// Short, and without a password.
std::string url_for_logs(const Url& url);

class RequestReporter {
 public:
  // `identity` says whose request it is. `observer` may be empty, and `url` follows the request's redirects.
  RequestReporter(RequestObserver observer, RequestEvent identity, const Url& url);
  RequestReporter(const RequestReporter&) = delete;
  RequestReporter& operator=(const RequestReporter&) = delete;
  ~RequestReporter();

  bool is_observed() const { return static_cast<bool>(observer_); }
  void report(RequestEvent::What what) const;

  void received(const std::string& chunk);
  void finished(std::uint16_t status);
  void failed(const Error& error, bool was_cancelled = false);

  std::uint64_t body_bytes() const { return body_bytes_; }

 private:
  void end(const std::string& outcome, RequestEvent::What what);

  RequestObserver observer_;
  RequestEvent identity_;
  const Url& url_;
  std::uint64_t body_bytes_ = 0;
  std::shared_ptr<std::string> body_;  // Only while it is observed, and small enough.
  bool has_ended_ = false;
};

}  // namespace bulkhead
