#include "renderer-process/web/services/network/network_scope.h"

#include "common/text.h"
#include "renderer-process/web/values/data/blob_urls.h"

namespace bulkhead::web {

NetworkScope::NetworkScope(Agent& agent, NetworkClient& network, Environment environment,
                           std::string explain_prefix)
    : GlobalScope(agent, std::move(environment), std::move(explain_prefix)),
      network_(network),
      policies_(*this,
                [this](msg::Request report) {
                  fetcher_.stream(std::move(report), {}, [](const ResponsePart&) {});
                }),
      fetcher_(*this, network, policies_) {}

void NetworkScope::report_load_failure(const LoadFailure& failure) {
  report_problem(msg::ProblemKind::script_failed_to_load,
                 fmt::format("cannot load the script {}: {}", shorten(failure.url.href(), kLongestShownUrl),
                             failure.cause.message));
}

std::vector<std::string> NetworkScope::describe_pending_work() const {
  std::vector<std::string> lines = fetcher_.describe_pending();
  std::ranges::move(GlobalScope::describe_pending_work(), std::back_inserter(lines));
  return lines;
}

void NetworkScope::cancel_all_work() {
  GlobalScope::cancel_all_work();
  fetcher_.cancel_all();
}

void NetworkScope::shut_down() {
  GlobalScope::shut_down();
  revoke_blob_urls_of(*this);
}

void NetworkScope::drop_roots() {
  modules_.clear();
  GlobalScope::drop_roots();
}

}  // namespace bulkhead::web
