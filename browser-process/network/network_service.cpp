#include "browser-process/network/network_service.h"

#include <any>
#include <map>
#include <optional>
#include <queue>

#include "browser-process/network/network_context.h"
#include "common/http_rules.h"
#include "common/io_thread.h"
#include "common/task_scope.h"
#include "common/text.h"
#include "common/thread.h"

namespace bulkhead {

// Callbacks stay on the ui thread, with all that they capture. Only ids and values cross to the network
// thread.
struct NetworkService::State {
  explicit State(boost::asio::io_context& ui) : replies(ui) {}
  ~State() {
    thread.post([this] {
      context.reset();
      resolver.reset();
    });
  }

  void post(std::function<void(NetworkContext&)> task) {
    ui_thread.check();
    thread.post([this, task = std::move(task)] { task(*context); });
  }

  // Replies come in the order that they were asked for, so each callback waits in a queue.
  template <typename Answer>
  void ask(std::function<Answer(NetworkContext&)> question, std::function<void(Answer)> on_answer) {
    awaited.emplace([on_answer = std::move(on_answer)](std::any answer) {
      on_answer(std::any_cast<Answer>(std::move(answer)));
    });
    const auto reply = replies.bind([this](std::any answer) {
      const std::function<void(std::any)> oldest = std::move(awaited.front());
      awaited.pop();
      oldest(std::move(answer));
    });
    post([question = std::move(question), reply](NetworkContext& network) {
      reply(std::any(question(network)));
    });
  }

  // The ui thread's.
  OwningThread ui_thread;
  ViolationHandler on_violation;
  RequestObserver observer;
  std::map<NavigationId, NavigationCallbacks> navigations;
  std::map<NavigationId, ChunkHandler> body_readers;
  std::queue<std::function<void(std::any)>> awaited;
  TaskScope replies;

  // The network thread's.
  std::optional<HostResolver> resolver;
  std::optional<NetworkContext> context;

  IoThread thread{"network"};  // Last, so that it is joined before the rest is destroyed.
};

namespace {

bool frames_the_message(std::string_view header) {
  const std::string name = to_ascii_lower(header);
  return name == "host" || name == "connection" || name == "content-length" || name == "transfer-encoding";
}

}  // namespace

Result<std::unique_ptr<NetworkService>> NetworkService::start(boost::asio::io_context& ui,
                                                              StorageService& storage,
                                                              NetworkOptions options) {
  auto tls = std::make_shared<TlsContext>();
  if (!options.extra_ca_file.empty()) {
    if (const Status trusted = tls->trust(options.extra_ca_file); !trusted) return trusted.error();
  }
  auto owned = std::make_unique<State>(ui);
  State& state = *owned;
  const ViolationHandler report = state.replies.bind(
      [&state](RendererId renderer, Error reason) { state.on_violation(renderer, std::move(reason)); });
  state.thread.post([&state, &storage, tls, options = std::move(options), report] {
    state.resolver.emplace(state.thread.io());
    state.context.emplace(state.thread.io(), *state.resolver, storage, std::move(*tls), options, report);
  });
  return std::unique_ptr<NetworkService>(new NetworkService(std::move(owned)));
}

NetworkService::NetworkService(std::unique_ptr<State> state) : state_(std::move(state)) {}

NetworkService::~NetworkService() = default;

void NetworkService::on_violation(ViolationHandler handler) {
  state_->on_violation = std::move(handler);
}

void NetworkService::add_renderer(RendererId renderer, ipc::Endpoint endpoint) {
  // A task has to be copyable, and an endpoint is not.
  state_->post([renderer, shared = std::make_shared<ipc::Endpoint>(std::move(endpoint))](
                   NetworkContext& context) { context.add_renderer(renderer, std::move(*shared)); });
}

void NetworkService::remove_renderer(RendererId renderer) {
  state_->post([renderer](NetworkContext& context) { context.remove_renderer(renderer); });
}

void NetworkService::start_navigation(NavigationId navigation, Url url, NavigationCallbacks callbacks,
                                      NavigationSource source) {
  state_->navigations.emplace(navigation, std::move(callbacks));
  const auto on_redirect = [this, navigation](Url location) {
    const auto found = state_->navigations.find(navigation);
    if (found == state_->navigations.end()) return;
    // A copy, since it may cancel the navigation.
    if (const auto callback = found->second.on_redirect) callback(std::move(location));
  };
  const auto on_response = [this, navigation](Result<NavigationResponse> response) {
    if (const auto entry = state_->navigations.extract(navigation))
      entry.mapped().on_response(std::move(response));
  };
  NavigationCallbacks replies{state_->replies.bind(on_redirect), state_->replies.bind(on_response)};
  state_->post([navigation, url = std::move(url), replies = std::move(replies), source = std::move(source)](
                   NetworkContext& context) { context.start_navigation(navigation, url, replies, source); });
}

void NetworkService::read_navigation_body(NavigationId navigation, ChunkHandler on_chunk) {
  state_->body_readers[navigation] = std::move(on_chunk);
  const ChunkHandler reply = state_->replies.bind([this, navigation](Result<std::string> chunk) {
    if (const auto entry = state_->body_readers.extract(navigation)) entry.mapped()(std::move(chunk));
  });
  state_->post(
      [navigation, reply](NetworkContext& context) { context.read_navigation_body(navigation, reply); });
}

void NetworkService::cancel_navigation(NavigationId navigation) {
  state_->body_readers.erase(navigation);
  state_->navigations.erase(navigation);
  state_->post([navigation](NetworkContext& context) { context.cancel_navigation(navigation); });
}

void NetworkService::register_document(DocumentToken token, std::function<void()> on_registered) {
  const auto registration = [token = std::move(token)](NetworkContext& context) {
    context.register_document(token);
    return Status();
  };
  state_->ask<Status>(registration, [done = std::move(on_registered)](const Status& /*status*/) { done(); });
}

void NetworkService::revoke_document(DocumentId document) {
  state_->post([document](NetworkContext& context) { context.revoke_document(document); });
}

void NetworkService::read_traffic(std::function<void(TrafficByRenderer)> on_read) {
  state_->ask<TrafficByRenderer>(&NetworkContext::traffic, std::move(on_read));
}

void NetworkService::dispose_browser_context(BrowserContextId browser_context) {
  state_->post(
      [browser_context](NetworkContext& context) { context.dispose_browser_context(browser_context); });
}

void NetworkService::read_cookies(BrowserContextId browser_context,
                                  std::function<void(std::vector<Cookie>)> on_read) {
  const auto read = [browser_context](NetworkContext& context) {
    return context.cookies(browser_context).all();
  };
  state_->ask<std::vector<Cookie>>(read, std::move(on_read));
}

void NetworkService::set_cookie(BrowserContextId browser_context, Cookie cookie,
                                std::function<void(Status)> on_set) {
  const auto set = [browser_context, cookie = std::move(cookie)](NetworkContext& context) {
    return context.cookies(browser_context).set(cookie);
  };
  state_->ask<Status>(set, std::move(on_set));
}

void NetworkService::delete_cookies(BrowserContextId browser_context, CookieFilter filter) {
  state_->post([browser_context, filter = std::move(filter)](NetworkContext& context) {
    context.cookies(browser_context).remove(filter);
  });
}

void NetworkService::observe_requests(RequestObserver observer) {
  state_->observer = std::move(observer);
  RequestObserver relay;
  if (state_->observer) {
    relay = state_->replies.bind([this](RequestEvent event) {
      // A copy, since it may replace itself.
      if (const RequestObserver current = state_->observer) current(std::move(event));
    });
  }
  state_->post([relay](NetworkContext& context) { context.observe_requests(relay); });
}

Status check_overrides(const RequestOverrides& overrides) {
  for (const auto& [name, value] : overrides.headers) {
    if (!is_http_token(name) || !is_header_value(value))
      return fail("the header \"{:.64}\" is not valid", name);
    if (frames_the_message(name)) return fail("the header \"{}\" cannot be overridden", name);
  }
  return {};
}

void NetworkService::override_requests(TabId tab, RequestOverrides overrides) {
  state_->post([tab, overrides = std::move(overrides)](NetworkContext& context) {
    context.override_requests(tab, overrides);
  });
}

}  // namespace bulkhead
