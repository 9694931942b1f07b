// A thread's end of its channel to the browser's network thread. It belongs to that thread.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <unordered_map>

#include "renderer-process/web/services/network/response.h"

namespace boost::asio {
class io_context;
}

namespace bulkhead::web {

class NetworkClient {
 public:
  // These run from the thread's pump, so they must run no script.
  using PartHandler = std::function<void(ResponsePart)>;
  using EndpointHandler = std::function<void(std::variant<Error, ipc::Endpoint>)>;

  NetworkClient();
  ~NetworkClient();

  Status connect(boost::asio::io_context& io, ipc::Endpoint endpoint);

  // The browser allows no more. Refusing the rest here keeps its refusals from piling up behind a busy
  // script.
  bool is_full() const { return fetches_.size() >= msg::kMostOpenRequests; }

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
