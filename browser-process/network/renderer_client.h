// The network thread's dealings with one renderer, which may have been taken over: it checks each request
// against the document tokens and the renderer's limits, and hands it to a ResponseRelay.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>

#include "browser-process/network/response_relay.h"

namespace bulkhead {

struct RegisteredDocument {
  DocumentToken token;
  std::shared_ptr<BrowserContextData> data;
  std::unique_ptr<Fetch> navigation;  // Until the renderer asks for its body.
};

using DocumentRegistry = std::map<DocumentId, RegisteredDocument>;

class RendererClient {
 public:
  // A script can reach these and msg::kMostOpenRequests, so a request beyond them only fails.
  static constexpr std::size_t kMostRequestBytes = std::size_t{128} << 20;
  static constexpr std::size_t kMostWorkerChannels = 256;

  // `on_violation` is expected to destroy the client.
  RendererClient(RendererId id, const FetchEnvironment& environment, DocumentRegistry& documents,
                 std::function<void(Error)> on_violation)
      : id_(id), environment_(environment), documents_(documents), on_violation_(std::move(on_violation)) {}

  Status add_channel(ipc::Endpoint endpoint);
  void end_requests_of(DocumentId document);
  RendererTraffic traffic() const;

 private:
  // An error from these is a violation.
  Status handle(ResponseRelay& relay, msg::StartRequest message);
  Status handle(ResponseRelay& relay, msg::ReadNavigationBody message);
  static Status handle(ResponseRelay& relay, msg::CancelRequest message);
  static Status handle(ResponseRelay& relay, msg::SetRequestPaused message);
  Status handle(ResponseRelay& relay, const msg::AccessCookies& message);
  Status handle(ResponseRelay& relay, msg::OpenWorkerChannel message);
  Status handle(ResponseRelay& relay, msg::OpenStorageChannel message);
  Result<RegisteredDocument*> find_document(DocumentId document);
  Result<RegisteredDocument*> admit(ResponseRelay& relay, RequestId request, DocumentId document);

  Result<ipc::Endpoint> open_worker_channel();
  Result<ipc::Endpoint> open_storage_channel();
  void report(Error violation) const;

  RendererId id_;
  const FetchEnvironment& environment_;
  DocumentRegistry& documents_;
  std::function<void(Error)> on_violation_;
  RendererUsage usage_;
  RequestScheduler scheduler_{environment_.io};
  std::map<std::uint64_t, ResponseRelay> relays_;
  std::uint64_t last_relay_ = 0;
  bool has_storage_channel_ = false;
  TaskScope tasks_{environment_.io};
};

}  // namespace bulkhead
