// One request, from its first URL to the end of its body: https://fetch.spec.whatwg.org/#fetching. It runs
// the steps of request_path(), and tells observers what happens. It belongs to the network thread, and
// destroying it cancels the request.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "browser-process/network/fetch/request_reporter.h"
#include "browser-process/network/request/fetch_state.h"

namespace bulkhead {

class Fetch final : public BodyReader {
 public:
  static std::unique_ptr<Fetch> for_navigation(const FetchEnvironment& environment,
                                               std::shared_ptr<BrowserContextData> data,
                                               NavigationId navigation, Url url, NavigationSource source);
  static std::unique_ptr<Fetch> for_document(const FetchEnvironment& environment,
                                             std::shared_ptr<BrowserContextData> data, msg::Request request,
                                             const DocumentToken& document);
  Fetch(const FetchEnvironment& environment, std::shared_ptr<BrowserContextData> data, RequestEvent identity,
        Requester requester, msg::Request request);

  // The handlers follow the rules of a BodyReader's, except that `on_redirect` may not destroy the fetch.
  void start(std::function<void(Status)> on_response, std::function<void(Url)> on_redirect = {});
  void read(ChunkHandler on_chunk) override;
  void lift_size_limit() { has_size_limit_ = false; }

  // Once there is a response.
  NavigationResponse response_for_ui() const;
  msg::ResponseStarted response_for_renderer(RequestId id) const;

  msg::RequestFinished ending_for_renderer(RequestId id, std::optional<Error> error) const;

  RequestPriority priority() const;
  std::size_t request_bytes() const;  // Its URL, headers and body.

  // How many bytes have come from servers since the last call.
  std::uint64_t take_network_bytes() { return std::exchange(state_.network_bytes, 0); }

 private:
  void run_steps();
  void redirect();
  void respond(Status status);
  Result<std::string> count_chunk(Result<std::string> chunk);
  RequestEvent::Request observed_request() const;
  RequestEvent::Response observed_response() const;

  FetchState state_;
  std::size_t next_step_ = 0;
  bool has_size_limit_ = true;
  std::function<void(Status)> on_response_;
  std::function<void(Url)> on_redirect_;
  RequestReporter reporter_;
};

}  // namespace bulkhead
