// One request, from its first URL to the end of its body: https://fetch.spec.whatwg.org/#fetching. It picks a
// loader by scheme, follows redirects, and applies cookies and the origin policy. It belongs to the network
// thread, and destroying it cancels the request.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "browser-process/network/fetch/origin_policy.h"
#include "browser-process/network/fetch/preflight_cache.h"
#include "browser-process/network/fetch/request_reporter.h"
#include "browser-process/network/http/http_request.h"
#include "browser-process/network/http/response.h"
#include "browser-process/network/types/network_types.h"
#include "common/task_scope.h"

namespace bulkhead {

struct BrowserContextData;
class ConnectionPool;
struct CookieAccess;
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

class Fetch final : public BodyReader {
 public:
  static constexpr int kMostRedirects = 20;  // The standard's limit.

  // A navigation has no policy: it may go anywhere, because ui picks a renderer to suit the response.
  static std::unique_ptr<Fetch> for_navigation(const FetchEnvironment& environment,
                                               std::shared_ptr<BrowserContextData> data,
                                               NavigationId navigation, msg::Request request,
                                               NavigationSource source);
  static std::unique_ptr<Fetch> for_document(const FetchEnvironment& environment,
                                             std::shared_ptr<BrowserContextData> data, msg::Request request,
                                             const DocumentToken& document);
  Fetch(const FetchEnvironment& environment, std::shared_ptr<BrowserContextData> data, RequestEvent identity,
        NavigationSource source, msg::Request request);

  // The handlers follow the rules of a BodyReader's, except that `on_redirect` may not destroy the fetch.
  void start(std::function<void(Status)> on_response, std::function<void(Url)> on_redirect = {});
  void read(ChunkHandler on_chunk) override;

  // Once there is a response.
  const Url& url() const { return request_.url; }
  std::uint16_t status() const { return head_.status; }
  std::vector<std::string> header_items(std::string_view name) const { return head_.list(name); }
  const Headers& headers() const { return head_.headers; }
  std::string referrer() const;
  void lift_size_limit() { has_size_limit_ = false; }
  const std::string& content_type() const { return content_type_; }
  std::optional<msg::ReferrerPolicy> referrer_policy() const;
  msg::ResponseStarted response_for_renderer(RequestId id) const;

  RequestPriority priority() const;
  std::size_t request_bytes() const;  // Its URL, headers and body.

  // How many bytes have come from servers since the last call.
  std::uint64_t take_network_bytes() { return std::exchange(network_bytes_, 0); }

 private:
  Status load();
  bool must_ask_first() const;
  PreflightCache::Key preflight_key() const;
  void send_preflight();
  Headers request_headers() const;
  std::optional<std::string> origin_header() const;
  Site cache_partition() const;
  void send_request();
  std::unique_ptr<BodyReader> send_to_network(const HttpRequest& request, HeadHandler on_head);
  HeadHandler head_handler(Status (Fetch::*handle)(ResponseHead));
  std::optional<CookieAccess> cookie_access() const;
  Status on_preflight_head(ResponseHead head);
  Status on_head(ResponseHead head);
  void store_cookies();
  Status follow_redirect();
  Status hide_response(msg::ResponseType type);
  Status accept_response();
  void sniff_and_respond();
  void respond(Status status);
  Result<std::string> count_chunk(Result<std::string> chunk);
  Error body_too_large() const;
  RequestEvent::Request observed_request() const;
  RequestEvent::Response observed_response() const;

  const FetchEnvironment& environment_;
  std::shared_ptr<BrowserContextData> data_;
  RequestOverrides overrides_;
  msg::Request request_;  // As redirects have left it, and without its body.
  std::shared_ptr<const std::string> request_body_;
  NavigationSource source_;
  std::optional<OriginPolicy> policy_;
  std::function<void(Status)> on_response_;
  std::function<void(Url)> on_redirect_;
  int redirects_ = 0;
  bool has_changed_origin_ = false;

  ResponseHead head_;
  std::optional<msg::ResponseType> hidden_as_;  // Set if the renderer may have no part of the response.
  std::string content_type_;
  std::optional<std::string> sniffed_chunk_;
  std::uint64_t network_bytes_ = 0;
  bool has_size_limit_ = true;
  bool is_from_cache_ = false;
  std::unique_ptr<BodyReader> body_;

  RequestReporter reporter_;
  TaskScope tasks_;
};

}  // namespace bulkhead
