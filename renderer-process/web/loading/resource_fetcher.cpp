#include "renderer-process/web/loading/resource_fetcher.h"

#include <utility>

#include "renderer-process/web/data/blob_urls.h"
#include "renderer-process/web/scope/narrator.h"

namespace bulkhead::web {

void ResourceFetcher::fetch(const Url& url, msg::RequestMode mode, loop::SourceLine asked_by,
                            Handler on_response) {
  if (url.scheme() == "blob") return deliver(read_blob_url(url), std::move(asked_by), std::move(on_response));
  start(url, std::move(asked_by), std::move(on_response), [&](NetworkClient::ResponseHandler finish) {
    return agent_.network().fetch(document_, url, mode, std::move(finish));
  });
}

void ResourceFetcher::read_navigation_body(const Url& url, Handler on_response) {
  start(url, {}, std::move(on_response), [&](NetworkClient::ResponseHandler finish) {
    return agent_.network().read_navigation_body(document_, url, std::move(finish));
  });
}

void ResourceFetcher::start(const Url& url, loop::SourceLine asked_by, Handler on_response,
                            const StartRequest& start_request) {
  if (tasks_.is_closed()) return;
  if (agent_.network().is_full()) {
    return deliver({.url = url, .error = fail("more than {} requests are open", kMostOpenRequests)},
                   std::move(asked_by), std::move(on_response));
  }
  const std::uint64_t key = ++requests_made_;
  const RequestId request = start_request([this, key](Response response) {
    Pending finished = std::move(pending_.extract(key).mapped());
    deliver(std::move(response), std::move(finished.asked_by), std::move(finished.on_response));
  });
  pending_[key] = {request, url, std::move(asked_by), std::move(on_response), tasks_.activity()->hold()};
}

void ResourceFetcher::deliver(Response response, loop::SourceLine asked_by, Handler on_response) {
  tasks_.post(
      {.source = loop::TaskSource::networking,
       .name = short_name(response.url.href()) + (response.failure() ? " has failed" : " has arrived"),
       .queued_by = std::move(asked_by),
       .steps = [response = std::move(response), on_response = std::move(on_response)] {
         on_response(response);
       }});
}

Response ResourceFetcher::fetch_synchronously(const Url& url, msg::RequestMode mode) {
  if (url.scheme() == "blob") return read_blob_url(url);
  std::optional<Response> result;
  const RequestId request =
      agent_.network().fetch(document_, url, mode, [&](Response response) { result = std::move(response); });
  while (!result && !tasks_.is_closed()) {
    agent_.pump().wait(std::nullopt);
  }
  agent_.network().cancel(request);
  return result ? std::move(*result) : Response{.url = url, .error = fail("the worker is closing")};
}

void ResourceFetcher::cancel_all() {
  for (const auto& [key, pending] : std::exchange(pending_, {})) {
    agent_.network().cancel(pending.request);
  }
}

std::vector<std::string> ResourceFetcher::describe_pending() const {
  std::vector<std::string> lines;
  lines.reserve(pending_.size());
  for (const auto& [key, pending] : pending_) {
    lines.push_back("request for " + pending.url.href() + describe_cause(pending.asked_by));
  }
  return lines;
}

}  // namespace bulkhead::web
