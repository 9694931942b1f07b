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

// The browser allows no more. Refusing the rest here keeps its refusals from piling up behind a busy script.
inline constexpr std::size_t kMostOpenRequests = 4096;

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
  using EndpointHandler = std::function<void(std::variant<Error, ipc::Endpoint>)>;

  NetworkClient();
  ~NetworkClient();

  Status connect(boost::asio::io_context& io, ipc::Endpoint endpoint);

  bool is_full() const { return fetches_.size() >= kMostOpenRequests; }

  RequestId fetch(DocumentId document, const Url& url, msg::RequestMode mode, ResponseHandler on_response);
  RequestId read_navigation_body(DocumentId document, const Url& url, ResponseHandler on_response);
  void cancel(RequestId request);

  void open_worker_channel(EndpointHandler on_opened);

 private:
  struct Connection;

  struct Fetch {
    Response response;
    ResponseHandler on_response;
  };

  RequestId expect_response(const Url& url, ResponseHandler on_response);
  void handle(msg::ResponseStarted message);
  void handle(const msg::BodyChunk& message);
  void handle(msg::RequestFinished message);
  void handle(msg::WorkerChannelOpened message);

  std::unique_ptr<Connection> connection_;
  IdMinter<RequestId> request_ids_;
  std::unordered_map<RequestId, Fetch> fetches_;
  std::unordered_map<RequestId, EndpointHandler> channel_requests_;
};

}  // namespace bulkhead::web
