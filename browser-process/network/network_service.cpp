#include "browser-process/network/network_service.h"

#include <map>
#include <optional>
#include <queue>

#include "browser-process/network/network_context.h"
#include "common/io_thread.h"
#include "common/task_scope.h"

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
    thread.post([this, task = std::move(task)] { task(*context); });
  }

  // The ui thread's. Replies to registrations and to traffic reads come in the order that they were asked
  // for.
  ViolationHandler on_violation;
  std::map<NavigationId, NavigationCallbacks> navigations;
  std::queue<std::function<void()>> registrations;
  std::queue<std::function<void(TrafficByRenderer)>> traffic_reads;
  TaskScope replies;

  // The network thread's.
  std::optional<HostResolver> resolver;
  std::optional<NetworkContext> context;

  IoThread thread{"network"};  // Last, so that it is joined before the rest is destroyed.
};

namespace {

template <typename Callback>
Callback take_oldest(std::queue<Callback>& callbacks) {
  Callback oldest = std::move(callbacks.front());
  callbacks.pop();
  return oldest;
}

}  // namespace

Result<std::unique_ptr<NetworkService>> NetworkService::start(boost::asio::io_context& ui,
                                                              StorageService& storage, NetworkOptions options,
                                                              ViolationHandler on_violation) {
  auto tls = std::make_shared<TlsContext>();
  if (!options.extra_ca_file.empty()) {
    if (const Status trusted = tls->trust(options.extra_ca_file); !trusted) return trusted.error();
  }
  auto owned = std::make_unique<State>(ui);
  State& state = *owned;
  state.on_violation = std::move(on_violation);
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

void NetworkService::cancel_navigation(NavigationId navigation) {
  state_->navigations.erase(navigation);
  state_->post([navigation](NetworkContext& context) { context.cancel_navigation(navigation); });
}

void NetworkService::register_document(DocumentToken token, std::function<void()> on_registered) {
  state_->registrations.push(std::move(on_registered));
  const auto reply = state_->replies.bind([this] { take_oldest(state_->registrations)(); });
  state_->post([token = std::move(token), reply](NetworkContext& context) {
    context.register_document(token);
    reply();
  });
}

void NetworkService::revoke_document(DocumentId document) {
  state_->post([document](NetworkContext& context) { context.revoke_document(document); });
}

void NetworkService::read_traffic(std::function<void(TrafficByRenderer)> on_read) {
  state_->traffic_reads.push(std::move(on_read));
  const auto reply = state_->replies.bind(
      [this](TrafficByRenderer traffic) { take_oldest(state_->traffic_reads)(std::move(traffic)); });
  state_->post([reply](NetworkContext& context) { reply(context.traffic()); });
}

}  // namespace bulkhead
