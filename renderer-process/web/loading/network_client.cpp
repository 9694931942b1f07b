#include "renderer-process/web/loading/network_client.h"

#include "common/log.h"
#include "common/text.h"
#include "ipc/channel.h"
#include "renderer-process/dom/encoding.h"

namespace bulkhead::web {

struct NetworkClient::Connection {
  ipc::Channel<msg::ToNetwork, msg::FromNetwork> channel;
};

std::optional<Error> Response::failure() const {
  if (error || (status >= 200 && status < 300)) return error;
  return fail("HTTP status {}", status);
}

std::optional<std::string> Response::declared_encoding() const {
  const std::optional<std::string> label = type ? type->parameter("charset") : std::nullopt;
  return label ? dom::encoding_for_label(*label) : std::nullopt;
}

NetworkClient::NetworkClient() = default;
NetworkClient::~NetworkClient() = default;

Status NetworkClient::connect(boost::asio::io_context& io, ipc::Endpoint endpoint) {
  auto channel = decltype(Connection::channel)::open(
      io, std::move(endpoint), ipc::WhenFull::wait,
      [this](msg::FromNetwork message) {
        std::visit([this](auto& each) { handle(std::move(each)); }, message);
      },
      // The browser closes this channel only when it is ending the process.
      [](const std::optional<Error>& fault) {
        if (fault) log::error("the channel to the network failed: {}", fault->message);
      });
  if (!channel) return channel.error();
  connection_ = std::make_unique<Connection>(std::move(*channel));
  return {};
}

RequestId NetworkClient::expect_response(const Url& url, ResponseHandler on_response) {
  const RequestId request = request_ids_.next();
  fetches_.emplace(request, Fetch{{.url = url}, std::move(on_response)});
  return request;
}

RequestId NetworkClient::fetch(DocumentId document, const Url& url, msg::RequestMode mode,
                               ResponseHandler on_response) {
  const RequestId request = expect_response(url, std::move(on_response));
  connection_->channel.send(msg::StartRequest{request, document, url, mode});
  return request;
}

RequestId NetworkClient::read_navigation_body(DocumentId document, const Url& url,
                                              ResponseHandler on_response) {
  const RequestId request = expect_response(url, std::move(on_response));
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

void NetworkClient::handle(msg::ResponseStarted message) {
  const auto found = fetches_.find(message.request);
  if (found == fetches_.end()) return;
  Response& response = found->second.response;
  response.url = std::move(message.url);
  response.status = message.status;
  for (const msg::Header& header : message.headers) {
    if (equals_ignoring_case(header.name, "content-type")) response.type = MimeType::parse(header.value);
  }
}

void NetworkClient::handle(const msg::BodyChunk& message) {
  const auto found = fetches_.find(message.request);
  if (found == fetches_.end()) return;
  std::string& body = found->second.response.body;
  if (body.size() + message.bytes.size() <= kLargestResource) {
    body += message.bytes;
    return;
  }
  body.clear();
  connection_->channel.send(msg::CancelRequest{message.request});
  handle(msg::RequestFinished{message.request, fail("it is larger than {} MiB", kLargestResource >> 20)});
}

void NetworkClient::handle(msg::RequestFinished message) {
  auto fetch = fetches_.extract(message.request);
  if (!fetch) return;
  fetch.mapped().response.error = std::move(message.error);
  fetch.mapped().on_response(std::move(fetch.mapped().response));
}

void NetworkClient::handle(msg::WorkerChannelOpened message) {
  if (const auto request = channel_requests_.extract(message.request))
    request.mapped()(std::move(message.endpoint));
}

}  // namespace bulkhead::web
