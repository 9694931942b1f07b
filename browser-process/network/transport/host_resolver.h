// Turns host names into addresses without stalling its thread, the network thread.
//
// The system's resolver blocks and cannot be cancelled, so each look-up runs on a short-lived `dns` thread
// that nothing waits for, not even the browser's exit.
#pragma once

#include <cstddef>
#include <functional>
#include <list>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "common/result.h"
#include "common/task_scope.h"
#include "common/thread.h"

namespace bulkhead {

using IpAddresses = std::vector<std::string>;  // In numeric form, best first. Never empty.

// The system's resolver. It blocks.
Result<IpAddresses> look_up_host(const std::string& host);

class HostResolver {
 public:
  using LookUp = std::function<Result<IpAddresses>(const std::string& host)>;
  using Handler = std::function<void(Result<IpAddresses>)>;

  struct Request {
    std::string host;
    Handler on_resolved;
  };

  // Further names wait their turn, so that a page cannot start threads without end.
  static constexpr std::size_t kMostLookUps = 16;

  explicit HostResolver(boost::asio::io_context& io, LookUp look_up = look_up_host)
      : look_up_(std::move(look_up)), tasks_(io) {}

  // `host` is as in a URL. Dropping the request cancels it. The handler never runs from inside the call.
  [[nodiscard]] std::shared_ptr<Request> resolve(const std::string& host, Handler on_resolved);

 private:
  void start_look_ups();
  void start_look_up(const std::string& host);
  void finish_look_up(const std::string& host, const Result<IpAddresses>& addresses);

  OwningThread thread_;
  LookUp look_up_;
  std::list<std::weak_ptr<Request>> waiting_;
  std::set<std::string> running_;  // Requests for the same name share a look-up.
  TaskScope tasks_;
};

}  // namespace bulkhead
