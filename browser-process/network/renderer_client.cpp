#include "browser-process/network/renderer_client.h"

#include "browser-process/network/rules/cookie_access.h"
#include "browser-process/storage/storage_service.h"

namespace bulkhead {
namespace {

Error document_gone() {
  return fail("the document that made the request has gone");
}

msg::ChannelOpened channel_reply(RequestId request, Result<ipc::Endpoint> endpoint) {
  if (!endpoint) return {request, endpoint.error()};
  return {request, std::move(*endpoint)};
}

}  // namespace

Status RendererClient::add_channel(ipc::Endpoint endpoint) {
  const std::uint64_t key = ++last_relay_;
  const auto on_message = [this, key](msg::ToNetwork message) {
    const Status handled =
        std::visit([&](auto& sent) { return this->handle(relays_.at(key), std::move(sent)); }, message);
    if (!handled) report(handled.error());
  };
  const auto on_close = [this, key](const std::optional<Error>& fault) {
    relays_.erase(key);
    if (fault) report(*fault);
  };
  Result<NetworkChannel> channel =
      NetworkChannel::open(environment_.io, std::move(endpoint), ipc::WhenFull::buffer, on_message, on_close);
  if (!channel) return channel.error();
  relays_.try_emplace(key, std::move(*channel), usage_, scheduler_);
  return {};
}

void RendererClient::end_requests_of(DocumentId document) {
  for (auto& [key, relay] : relays_) {
    relay.end_requests_of(document, document_gone());
  }
}

RendererTraffic RendererClient::traffic() const {
  RendererTraffic traffic = usage_.traffic;
  for (const auto& [key, relay] : relays_) {
    traffic.ipc_messages += relay.channel().message_count();
  }
  return traffic;
}

// Null if it has gone.
Result<RegisteredDocument*> RendererClient::find_document(DocumentId document) {
  const auto found = documents_.find(document);
  if (found == documents_.end()) return nullptr;
  if (found->second.token.renderer != id_)
    return fail("it made a request with another process's document token");
  return &found->second;
}

// The document that is asking. Null if it has gone, and then the request has been answered.
Result<RegisteredDocument*> RendererClient::admit(ResponseRelay& relay, RequestId request,
                                                  DocumentId document) {
  if (relay.has_request(request)) return fail("it used the id of an open request for another");
  Result<RegisteredDocument*> found = find_document(document);
  if (found && *found == nullptr) relay.refuse(request, document_gone());
  return found;
}

Status RendererClient::handle(ResponseRelay& relay, msg::StartRequest message) {
  const Result<RegisteredDocument*> document = admit(relay, message.request, message.document);
  if (!document) return document.error();
  if (*document == nullptr) return {};

  if (usage_.open_requests >= msg::kMostOpenRequests || usage_.request_bytes >= kMostRequestBytes) {
    relay.refuse(
        message.request,
        fail("too many requests at once: a process may have {}, with {} MiB of URLs, headers and bodies",
             msg::kMostOpenRequests, kMostRequestBytes >> 20));
    return {};
  }
  if (message.details.headers.size() > msg::kMostRequestHeaders) return fail("it sent too many headers");
  const RegisteredDocument& asking = **document;
  relay.start(message.request, message.document,
              Fetch::for_document(environment_, asking.data, std::move(message.details), asking.token));
  return {};
}

Status RendererClient::handle(ResponseRelay& relay, msg::ReadNavigationBody message) {
  const Result<RegisteredDocument*> document = admit(relay, message.request, message.document);
  if (!document) return document.error();
  if (*document == nullptr) return {};

  if (std::unique_ptr<Fetch> navigation = std::move((*document)->navigation)) {
    relay.resume(message.request, message.document, std::move(navigation));
  } else {
    relay.refuse(message.request, fail("the document has no response to read"));
  }
  return {};
}

Status RendererClient::handle(ResponseRelay& relay, msg::CancelRequest message) {
  relay.cancel(message.request);
  return {};
}

Status RendererClient::handle(ResponseRelay& relay, msg::SetRequestPaused message) {
  relay.set_paused(message.request, message.is_paused);
  return {};
}

Status RendererClient::handle(ResponseRelay& relay, const msg::AccessCookies& message) {
  const Result<RegisteredDocument*> document = find_document(message.document);
  if (!document) return document.error();
  msg::CookiesAccessed reply;
  if (*document != nullptr && message.url.is_http() && Origin::of(message.url) == (*document)->token.origin) {
    CookieJar& cookies = (*document)->data->cookies;
    const CookieAccess access = script_cookie_access((*document)->token, message.url);
    if (message.new_cookie) {
      std::ignore = cookies.store(*message.new_cookie, access);  // A script is never told.
    } else {
      reply.cookies = cookies.read(access);
    }
  }
  relay.channel().send(std::move(reply));
  return {};
}

Status RendererClient::handle(ResponseRelay& relay, msg::OpenWorkerChannel message) {
  relay.channel().send(channel_reply(message.request, open_worker_channel()));
  return {};
}

Status RendererClient::handle(ResponseRelay& relay, msg::OpenStorageChannel message) {
  if (has_storage_channel_) return fail("it asked for a second channel to storage");
  relay.channel().send(channel_reply(message.request, open_storage_channel()));
  return {};
}

Result<ipc::Endpoint> RendererClient::open_storage_channel() {
  Result<std::pair<ipc::Endpoint, ipc::Endpoint>> endpoints = ipc::make_endpoints(ipc::kStreamQueueBytes);
  if (!endpoints) return endpoints.error();
  has_storage_channel_ = true;
  environment_.storage.add_renderer(id_, std::move(endpoints->first),
                                    tasks_.bind([this](Error violation) { report(std::move(violation)); }));
  return std::move(endpoints->second);
}

Result<ipc::Endpoint> RendererClient::open_worker_channel() {
  // One of the relays is the main thread's.
  if (relays_.size() > kMostWorkerChannels) {
    return fail("too many workers use the network at once: a process may have {}", kMostWorkerChannels);
  }
  Result<std::pair<ipc::Endpoint, ipc::Endpoint>> endpoints = ipc::make_endpoints(ipc::kStreamQueueBytes);
  if (!endpoints) return endpoints.error();
  if (const Status added = add_channel(std::move(endpoints->first)); !added) return added.error();
  return std::move(endpoints->second);
}

void RendererClient::report(Error violation) const {
  const std::function<void(Error)> handler = on_violation_;  // A copy, since it destroys this object.
  handler(std::move(violation));
}

}  // namespace bulkhead
