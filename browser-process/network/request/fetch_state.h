// One request as the steps of the request path see it, and the kinds of step. The list of steps is in
// fetch/request_path.cpp. Network thread.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "browser-process/network/cache/cache_transaction.h"
#include "browser-process/network/http/http_request.h"
#include "browser-process/network/http/response.h"
#include "browser-process/network/request/browser_context_data.h"
#include "browser-process/network/request/requester.h"
#include "browser-process/network/types/request_event.h"
#include "common/task_scope.h"

namespace bulkhead {

class ConnectionPool;
class StorageService;

// What all fetches share. It outlives them.
struct FetchEnvironment {
  boost::asio::io_context& io;
  const NetworkOptions& options;
  ConnectionPool& pool;
  StorageService& storage;
  RequestObserver observer;
  std::map<TabId, RequestOverrides> overrides;
};

enum class ResponseSource { local, cache, confirmed_cache, network };

// What is known of the request's current URL. A redirect starts it afresh.
struct Hop {
  HttpRequest http_request;  // Only for an http: or https: URL.
  std::optional<CacheTransaction> cache;

  ResponseSource source = ResponseSource::local;
  ResponseHead head;
  std::unique_ptr<BodyReader> body;  // Set by the step that answers the request. Later ones may wrap it.
  std::string content_type;
  std::string sniffed_bytes;  // The start of the body, which has been taken from its reader.
  Url location;               // Where a redirect leads.

  TimePoint started_at = SteadyClock().now();
  TransferRecord transfer;
};

struct FetchState {
  const Url& url() const { return request.url; }
  bool has_response() const { return hop->body != nullptr; }
  bool is_from_cache() const {
    return hop->source == ResponseSource::cache || hop->source == ResponseSource::confirmed_cache;
  }

  const FetchEnvironment& environment;
  std::shared_ptr<BrowserContextData> data;
  Requester requester;
  RequestOverrides overrides;
  msg::Request request;  // As upgrades and redirects have left it, and without its body.
  std::shared_ptr<const std::string> request_body;
  std::optional<NavigationBlob> blob;

  std::vector<Origin> redirected_from;  // Those of its earlier URLs, in order.
  // https://fetch.spec.whatwg.org/#concept-request-response-tainting
  msg::ResponseType tainting = msg::ResponseType::basic;
  std::optional<msg::ResponseType> hidden_as;  // Set if the renderer may have no part of the response.
  std::vector<std::uint32_t> broken_redirect_rules;

  bool hides_timing = false;
  TimePoint first_started_at;
  std::uint64_t network_bytes = 0;  // Received from servers, and not yet accounted for.
  std::uint64_t encoded_body_bytes = 0;

  // A step that waits calls this from a later task, to go on to the next step or to fail the request.
  std::function<void(Status)> resume;
  TaskScope tasks{environment.io};
  // Null while the request is queued. It is last, since its readers refer to the rest.
  std::unique_ptr<Hop> hop;
};

enum class Flow {
  proceed,
  wait,      // The step will call FetchState::resume.
  redirect,  // Start the path again, for Hop::location.
  respond,   // The response is ready: skip the remaining steps.
};

// A step's type says what it can do. An error ends the request, and the page's console shows it.
using CheckStep = Status (*)(const FetchState&);
using ChangeStep = void (*)(FetchState&);
using FlowStep = Result<Flow> (*)(FetchState&);
using Step = std::variant<CheckStep, ChangeStep, FlowStep>;

}  // namespace bulkhead
