#include "renderer-process/web/services/network/network_client.h"

#include "common/log.h"
#include "ipc/channel.h"

namespace bulkhead::web {

struct NetworkClient::Connection {
  ipc::Channel<msg::ToNetwork, msg::FromNetwork> channel;
};

NetworkClient::NetworkClient() = default;
NetworkClient::~NetworkClient() = default;

Status NetworkClient::connect(boost::asio::io_context& io, ipc::Endpoint endpoint) {
  auto channel = decltype(Connection::channel)::open(
      io, std::move(endpoint), ipc::WhenFull::wait,
      [this](msg::FromNetwork message) { dispatch(std::move(message)); },
      // The browser closes this channel only when it is ending the process.
      [](const std::optional<Error>& fault) {
        if (fault) log::error("the channel to the network failed: {}", fault->message);
      });
  if (!channel) return channel.error();
  connection_ = std::make_unique<Connection>(std::move(*channel));
  return {};
}

RequestId NetworkClient::stream_navigation_body(DocumentId document, PartHandler on_part) {
  const RequestId request = request_ids_.next();
  fetches_.emplace(request, std::move(on_part));
  connection_->channel.send(msg::ReadNavigationBody{request, document});
  return request;
}

void NetworkClient::cancel(RequestId request) {
  if (fetches_.erase(request) > 0) connection_->channel.send(msg::CancelRequest{request});
}

void NetworkClient::open_worker_channel(EndpointHandler on_opened) {
  const RequestId request = request_ids_.next();
  channel_requests_.emplace(request, std::move(on_opened));
  connection_->channel.send(msg::OpenWorkerChannel{request});
}

RequestId NetworkClient::stream(DocumentId document, msg::Request details, PartHandler on_part) {
  const RequestId request = request_ids_.next();
  fetches_.emplace(request, std::move(on_part));
  connection_->channel.send(msg::StartRequest{request, document, std::move(details)});
  return request;
}

void NetworkClient::set_paused(RequestId request, bool is_paused) {
  connection_->channel.send(msg::SetRequestPaused{request, is_paused});
}

bool NetworkClient::wait_for_message() {
  return connection_->channel.wait_for_next(
      [this](msg::FromNetwork message) { dispatch(std::move(message)); });
}

std::string NetworkClient::access_cookies(msg::AccessCookies access) {
  connection_->channel.send(std::move(access));
  while (!cookies_ && wait_for_message()) {
  }
  return std::exchange(cookies_, std::nullopt).value_or("");
}

Result<ipc::Endpoint> NetworkClient::open_storage_channel() {
  std::optional<std::variant<Error, ipc::Endpoint>> answer;
  const RequestId request = request_ids_.next();
  channel_requests_.emplace(request, [&](auto endpoint) { answer = std::move(endpoint); });
  connection_->channel.send(msg::OpenStorageChannel{request});
  while (!answer && wait_for_message()) {
  }
  channel_requests_.erase(request);
  if (!answer) return fail("the browser has gone");
  if (const Error* error = std::get_if<Error>(&*answer)) return *error;
  return std::get<ipc::Endpoint>(std::move(*answer));
}

void NetworkClient::dispatch(msg::FromNetwork message) {
  std::visit([this](auto& each) { handle(std::move(each)); }, message);
}

void NetworkClient::handle(ResponsePart part) {
  const auto found = fetches_.find(std::visit([](const auto& each) { return each.request; }, part));
  if (found == fetches_.end()) return;
  const PartHandler handler = found->second;  // A copy, since it may cancel the request.
  if (std::holds_alternative<msg::RequestFinished>(part)) fetches_.erase(found);
  handler(std::move(part));
}

void NetworkClient::handle(msg::ChannelOpened message) {
  if (const auto request = channel_requests_.extract(message.request))
    request.mapped()(std::move(message.endpoint));
}

}  // namespace bulkhead::web
