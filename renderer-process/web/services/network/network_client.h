// A thread's end of its channel to the browser's network thread. It belongs to that thread.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <unordered_map>

#include "common/mime_type.h"
#include "ipc/messages/network.h"

namespace boost::asio {
class io_context;
}

namespace bulkhead::web {

// A document or a script is used only when it is whole, so its size has to be bounded.
inline constexpr std::size_t kLargestResource = std::size_t{64} << 20;

inline Error resource_is_too_large() {
  return fail("it is larger than {} MiB", kLargestResource >> 20);
}

// A head, any number of chunks, and an end. The end may come at any point.
using ResponsePart = std::variant<msg::ResponseStarted, msg::BodyChunk, msg::RequestFinished>;

struct Response {
  Url url;
  std::uint16_t status = 0;
  std::optional<MimeType> type;
  std::string body;
  std::optional<Error> error;  // The body is then whatever had arrived.

  // Why it cannot be used, if it cannot: the error, or an HTTP status that is not a success.
  std::optional<Error> failure() const;

  // The standard name of its charset, if it has one that exists.
  std::optional<std::string> declared_encoding() const;
};

class NetworkClient {
 public:
  // These run from the thread's pump, so they must run no script.
  using ResponseHandler = std::function<void(Response)>;
  using PartHandler = std::function<void(ResponsePart)>;
  using EndpointHandler = std::function<void(std::variant<Error, ipc::Endpoint>)>;

  NetworkClient();
  ~NetworkClient();

  Status connect(boost::asio::io_context& io, ipc::Endpoint endpoint);

  // The browser allows no more. Refusing the rest here keeps its refusals from piling up behind a busy
  // script.
  bool is_full() const { return fetches_.size() >= msg::kMostOpenRequests; }

  RequestId fetch(DocumentId document, const Url& url, msg::RequestMode mode, const Url& referrer,
                  ResponseHandler on_response, msg::Destination destination = msg::Destination::script);
  RequestId read_navigation_body(DocumentId document, const Url& url, ResponseHandler on_response);
  RequestId stream_navigation_body(DocumentId document, PartHandler on_part);
  RequestId stream(DocumentId document, msg::Request details, PartHandler on_part);
  void set_paused(RequestId request, bool is_paused);
  void cancel(RequestId request);

  // These block. Meanwhile this channel's other messages are handled, and nothing else is.
  bool wait_for_message();  // False if the browser has gone.
  std::string access_cookies(msg::AccessCookies access);
  Result<ipc::Endpoint> open_storage_channel();

  void open_worker_channel(EndpointHandler on_opened);

 private:
  struct Connection;

  RequestId expect_response(const Url& url, ResponseHandler on_response);
  void dispatch(msg::FromNetwork message);
  void handle(ResponsePart part);
  void handle(msg::CookiesAccessed message) { cookies_ = std::move(message.cookies); }
  void handle(msg::ChannelOpened message);

  std::unique_ptr<Connection> connection_;
  IdMinter<RequestId> request_ids_;
  std::unordered_map<RequestId, PartHandler> fetches_;
  std::optional<std::string> cookies_;
  std::unordered_map<RequestId, EndpointHandler> channel_requests_;
};

}  // namespace bulkhead::web
