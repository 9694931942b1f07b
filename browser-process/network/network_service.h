// The ui thread's handle to the `network` thread, which runs for as long as the handle lives.
//
// Calls return at once, and take effect in the order that they were made. Callbacks run on the ui thread,
// never from inside a call, and never after the handle is destroyed.
#pragma once

#include <functional>
#include <memory>

#include "browser-process/network/types/network_types.h"
#include "browser-process/network/types/request_event.h"
#include "common/cookie.h"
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

// Fails if a header could not be sent. Any thread.
Status check_overrides(const RequestOverrides& overrides);

class NetworkService {
 public:
  // A renderer did what no script can cause. The network thread has stopped serving it; ui should kill it.
  using ViolationHandler = std::function<void(RendererId, Error reason)>;

  // `ui` and `storage` outlive the service.
  static Result<std::unique_ptr<NetworkService>> start(boost::asio::io_context& ui, StorageService& storage,
                                                       NetworkOptions options);
  ~NetworkService();

  // Call it before the first renderer is added.
  void on_violation(ViolationHandler handler);

  // `endpoint` is the browser's end of a channel made with ipc::kStreamQueueBytes.
  void add_renderer(RendererId renderer, ipc::Endpoint endpoint);
  // Closes its channels, cancels its requests and revokes its tokens.
  void remove_renderer(RendererId renderer);

  // Fetches an http:, https:, file: or data: URL. After the response, the body is held until the navigation
  // is cancelled or is named in a token. The caller decides whether the initiator may open file: URLs.
  void start_navigation(NavigationId navigation, Url url, NavigationCallbacks callbacks,
                        NavigationSource source = {});
  // For a download: reads the next chunk of a held body, which may be of any length. An empty chunk is the
  // end. Read one at a time, and cancel the navigation afterwards.
  void read_navigation_body(NavigationId navigation, std::function<void(Result<std::string>)> on_chunk);
  // No callback runs after this. It does nothing to a navigation that failed or that a token has named.
  void cancel_navigation(NavigationId navigation);

  // No order holds between channels, so commit the document only from `on_registered`.
  void register_document(DocumentToken token, std::function<void()> on_registered);
  // Ends the document's requests with an error.
  void revoke_document(DocumentId document);

  void read_traffic(std::function<void(TrafficByRenderer)> on_read);

  // A browser context exists from its first use. This forgets its cookies and its cache: close its tabs
  // first.
  void dispose_browser_context(BrowserContextId browser_context);
  void read_cookies(BrowserContextId browser_context, std::function<void(std::vector<Cookie>)> on_read);
  void set_cookie(BrowserContextId browser_context, Cookie cookie, std::function<void(Status)> on_set);
  void delete_cookies(BrowserContextId browser_context, CookieFilter filter);

  // It hears of the requests that start from now on. An empty one ends that.
  void observe_requests(RequestObserver observer);
  // They have passed check_overrides(). Empty overrides remove the tab's.
  void override_requests(TabId tab, RequestOverrides overrides);

 private:
  struct State;

  explicit NetworkService(std::unique_ptr<State> state);

  std::unique_ptr<State> state_;
};

}  // namespace bulkhead
