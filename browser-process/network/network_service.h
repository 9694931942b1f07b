// The ui thread's handle to the `network` thread, which runs for as long as the handle lives.
//
// Calls return at once, and take effect in the order that they were made. Callbacks run on the ui thread,
// never from inside a call, and never after the handle is destroyed.
#pragma once

#include <functional>
#include <memory>

#include "browser-process/network/network_types.h"
#include "common/result.h"
#include "ipc/endpoint.h"

namespace boost::asio {
class io_context;
}

namespace bulkhead {

class StorageService;

struct NavigationCallbacks {
  std::function<void(Url location)> on_redirect;  // Optional.
  std::function<void(Result<NavigationResponse>)> on_response;
};

class NetworkService {
 public:
  // A renderer did what no script can cause. The network thread has stopped serving it; ui should kill it.
  using ViolationHandler = std::function<void(RendererId, Error reason)>;

  // `ui` and `storage` outlive the service.
  static Result<std::unique_ptr<NetworkService>> start(boost::asio::io_context& ui, StorageService& storage,
                                                       NetworkOptions options, ViolationHandler on_violation);
  ~NetworkService();

  // `endpoint` is the browser's end of a channel made with ipc::kStreamQueueBytes.
  void add_renderer(RendererId renderer, ipc::Endpoint endpoint);
  // Closes its channels, cancels its requests and revokes its tokens.
  void remove_renderer(RendererId renderer);

  // Fetches an http:, https:, file: or data: URL. After the response, the body is held until the navigation
  // is cancelled or is named in a token. The caller decides whether the initiator may open file: URLs.
  void start_navigation(NavigationId navigation, Url url, NavigationCallbacks callbacks,
                        NavigationSource source = {});
  // No callback runs after this. It does nothing to a navigation that failed or that a token has named.
  void cancel_navigation(NavigationId navigation);

  // No order holds between channels, so commit the document only from `on_registered`.
  void register_document(DocumentToken token, std::function<void()> on_registered);
  // Ends the document's requests with an error.
  void revoke_document(DocumentId document);

  void read_traffic(std::function<void(TrafficByRenderer)> on_read);

 private:
  struct State;

  explicit NetworkService(std::unique_ptr<State> state);

  std::unique_ptr<State> state_;
};

}  // namespace bulkhead
