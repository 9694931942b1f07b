#include "renderer-process/web/services/network/resource_fetcher.h"

#include <array>
#include <utility>

#include "renderer-process/web/scope/narrator.h"
#include "renderer-process/web/services/network/resource_timing.h"
#include "renderer-process/web/services/policies/integrity.h"
#include "renderer-process/web/services/policies/policies.h"
#include "renderer-process/web/values/data/blob_urls.h"

namespace bulkhead::web {
namespace {

// Most bodies fit, so a response that is never read still frees its connection.
constexpr std::size_t kMostUnreadBytes = std::size_t{4} << 20;

// Holds the response back until it is whole, as none of it may be used before it has been checked.
NetworkClient::PartHandler with_integrity_check(std::string metadata, NetworkClient::PartHandler on_part) {
  return [metadata = std::move(metadata), on_part = std::move(on_part),
          held = std::make_shared<std::optional<Response>>(std::in_place)](ResponsePart part) {
    if (!*held || !(*held)->add(std::move(part))) return;
    Response whole = *std::exchange(*held, std::nullopt);
    const Status intact = whole.error ? Status() : check_integrity(metadata, whole.response_type, whole.body);
    if (!intact) whole.error = intact.error();
    std::move(whole).split_into_parts(on_part);
  };
}

// A script's request can ask for much that <link rel=preload> cannot.
bool could_be_preloaded(const msg::Request& request) {
  return request.method == "GET" && request.headers.empty() && request.cache == msg::CacheMode::standard &&
         request.redirect == msg::RedirectMode::follow;
}

std::optional<Error> refusal_of(const msg::Request& request) {
  if (request.url.scheme() == "blob" && request.method != "GET") return fail("a blob: URL allows only GET");
  if (request.body && request.body->size() > msg::kLargestRequestBody) {
    return fail("the request's body is larger than {} MiB", msg::kLargestRequestBody >> 20);
  }
  std::size_t head_bytes = request.method.size();
  for (const msg::Header& header : request.headers) {
    head_bytes += header.name.size() + header.value.size();
  }
  if (head_bytes <= msg::kLargestRequestHead && request.headers.size() <= msg::kMostRequestHeaders)
    return std::nullopt;
  return fail("the request has more than {} headers, or {} KiB of them", msg::kMostRequestHeaders,
              msg::kLargestRequestHead >> 10);
}

}  // namespace

Response read_blob_url(const Url& url) {
  const std::shared_ptr<const BlobData> blob = resolve_blob_url(url);
  if (!blob) return {.url = url, .error = fail("no blob has this URL")};
  const std::optional<MimeType> type = MimeType::parse(blob->type);
  return {.url = url,
          .status = 200,
          .type = type,
          .body = blob->bytes,
          .headers = {{"Content-Length", std::to_string(blob->bytes.size())},
                      {"Content-Type", type ? type->serialize() : ""}},
          .status_text = "OK"};
}

Status ResourceFetcher::authorize(ResourceRequest& request) {
  // The browser passes on only a referrer of the document's own origin. To a script, an empty one means none.
  Url& given = request.details.referrer;
  const bool wants_none = msg::is_data(request.details.destination) && given == Url();
  if (!wants_none && (given == client_.url || !given.is_http() || Origin::of(given) != client_.origin))
    given = referrer();
  request.details.has_opaque_origin = client_.origin.is_opaque();
  return policies_.check_request(request.details, request.credentials());
}

void ResourceFetcher::fetch(ResourceRequest request, loop::SourceLine asked_by, Handler on_response) {
  if (const Status allowed = authorize(request); !allowed) {
    deliver({.url = request.details.url, .error = allowed.error()}, std::move(asked_by),
            std::move(on_response));
  } else if (const std::shared_ptr<PreloadCache::Entry> preloaded = preloads_.take(request)) {
    await_preload(preloaded, std::move(asked_by), std::move(on_response));
  } else {
    send_whole(std::move(request), std::move(asked_by), std::move(on_response));
  }
}

void ResourceFetcher::preload_guess(ResourceRequest request) {
  if (policies_.would_be_violated_by(request.details, request.credentials()) || !authorize(request)) return;
  if (const std::shared_ptr<PreloadCache::Entry> entry = preloads_.add_guess(request))
    fill_preload(std::move(request), entry);
}

void ResourceFetcher::preload(ResourceRequest request, loop::SourceLine asked_by, Handler on_response) {
  request.details.referrer = referrer();
  if (const Status allowed = authorize(request); !allowed)
    return deliver({.url = request.details.url, .error = allowed.error()}, std::move(asked_by),
                   std::move(on_response));
  std::shared_ptr<PreloadCache::Entry> entry = preloads_.find(request);
  if (!entry) {
    entry = preloads_.add_declared(request);
    if (!entry) return send_whole(std::move(request), std::move(asked_by), std::move(on_response));
    fill_preload(std::move(request), entry);
  }
  await_preload(entry, std::move(asked_by), std::move(on_response));
}

void ResourceFetcher::fill_preload(ResourceRequest request,
                                   const std::shared_ptr<PreloadCache::Entry>& entry) {
  send_whole(std::move(request), {}, [entry](const Response& response) {
    entry->response = response;
    for (const Handler& handler : std::exchange(entry->waiting, {})) {
      handler(response);
    }
  });
}

void ResourceFetcher::await_preload(const std::shared_ptr<PreloadCache::Entry>& entry,
                                    loop::SourceLine asked_by, Handler on_response) {
  if (entry->response) return deliver(*entry->response, std::move(asked_by), std::move(on_response));
  entry->waiting.push_back(std::move(on_response));
}

void ResourceFetcher::read_navigation_body(const Url& url, Handler on_response) {
  collect(url, {}, std::move(on_response), [&](const NetworkClient::PartHandler& on_part) {
    return network_.stream_navigation_body(client_.token, on_part);
  });
}

// Every request but a navigation's leaves through here. It has no id if it never left this process: then its
// parts have been passed on already.
RequestId ResourceFetcher::send(ResourceRequest request, NetworkClient::PartHandler on_part) {
  msg::Request& details = request.details;
  if (!request.integrity.empty())
    on_part = with_integrity_check(std::move(request.integrity), std::move(on_part));
  std::optional<Error> error = refusal_of(details);
  if (network_.is_full()) error = fail("more than {} requests are open", msg::kMostOpenRequests);
  if (error || details.url.scheme() == "blob") {
    (error ? Response{.error = error} : read_blob_url(details.url)).split_into_parts(on_part);
    return {};
  }
  if (!details.redirect_rules.empty()) {
    on_part = [this, destination = details.destination, url = details.url,
               next = std::move(on_part)](ResponsePart part) {
      if (const auto* end = std::get_if<msg::RequestFinished>(&part))
        policies_.report_redirect(destination, url, end->broken_redirect_rules);
      next(std::move(part));
    };
  }
  on_part = with_resource_timing(scope_, request, std::move(on_part));
  return network_.stream(client_.token, std::move(details), std::move(on_part));
}

void ResourceFetcher::send_whole(ResourceRequest request, loop::SourceLine asked_by, Handler on_response) {
  const Url url = request.details.url;
  collect(url, std::move(asked_by), std::move(on_response),
          [&](const NetworkClient::PartHandler& on_part) { return send(std::move(request), on_part); });
}

void ResourceFetcher::collect(const Url& url, loop::SourceLine asked_by, Handler on_response,
                              const StartRequest& start_request) {
  if (tasks_.is_closed()) return;
  const std::uint64_t key = ++requests_made_;
  pending_[key] = {{}, url, std::move(asked_by), std::move(on_response), tasks_.activity()->hold()};
  const RequestId request = start_request(
      [this, key, response = std::make_shared<Response>(Response{.url = url})](ResponsePart part) {
        if (!pending_.contains(key) || !response->add(std::move(part))) return;
        Pending finished = std::move(pending_.extract(key).mapped());
        network_.cancel(finished.request);
        deliver(std::move(*response), std::move(finished.asked_by), std::move(finished.on_response));
      });
  if (const auto unfinished = pending_.find(key); unfinished != pending_.end())
    unfinished->second.request = request;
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

Response ResourceFetcher::fetch_synchronously(ResourceRequest request) {
  Response response{.url = request.details.url};
  wait_for_parts(std::move(request), true, [&](ResponsePart part) { return response.add(std::move(part)); });
  return response;
}

ResourceFetcher::StreamId ResourceFetcher::stream(msg::Request request, loop::SourceLine asked_by,
                                                  PartHandler on_part, std::string integrity) {
  if (tasks_.is_closed()) return {};
  const StreamId id{++requests_made_};
  Stream& stream = streams_[id];
  stream.pending = {{}, request.url, std::move(asked_by), {}, tasks_.activity()->hold()};
  stream.on_part = std::move(on_part);
  const auto post = [this, id](ResponsePart part) { post_part(id, std::move(part)); };

  ResourceRequest resource{std::move(request), std::move(integrity)};
  if (const Status allowed = authorize(resource); !allowed) {
    post(msg::RequestFinished{.error = allowed.error()});
  } else if (const auto preloaded =
                 could_be_preloaded(resource.details) ? preloads_.take(resource) : nullptr) {
    await_preload(preloaded, {},
                  [post](const Response& response) { Response(response).split_into_parts(post); });
  } else {
    stream.pending.request = send(std::move(resource), post);
  }
  return id;
}

ResourceFetcher::StreamId ResourceFetcher::stream_navigation_body(const Url& url, PartHandler on_part) {
  if (tasks_.is_closed()) return {};
  const StreamId id{++requests_made_};
  const RequestId request = network_.stream_navigation_body(
      client_.token, [this, id](ResponsePart part) { post_part(id, std::move(part)); });
  streams_[id] = {{request, url, {}, {}, tasks_.activity()->hold()}, std::move(on_part)};
  return id;
}

void ResourceFetcher::post_part(StreamId id, ResponsePart part) {
  if (!streams_.contains(id)) return;  // It was cancelled while it waited for a preload.
  Stream& stream = streams_.at(id);
  if (const auto* chunk = std::get_if<msg::BodyChunk>(&part)) stream.unread_bytes += chunk->bytes.size();
  if (stream.unread_bytes > kMostUnreadBytes) set_paused(stream, true);
  constexpr std::array kNews{" has answered", " has sent data", " has ended"};
  tasks_.post({.source = loop::TaskSource::networking,
               .name = short_name(stream.pending.url.href()) + kNews.at(part.index()),
               .queued_by = stream.pending.asked_by,
               .steps = [this, id, part = std::move(part)] {
                 const auto found = streams_.find(id);
                 if (found == streams_.end()) return;
                 const PartHandler handler =
                     found->second.on_part;  // A copy, since it may cancel the stream.
                 if (std::holds_alternative<msg::RequestFinished>(part)) streams_.erase(found);
                 handler(part);
               }});
}

void ResourceFetcher::acknowledge(StreamId id, std::size_t bytes) {
  const auto found = streams_.find(id);
  if (found == streams_.end()) return;
  found->second.unread_bytes -= bytes;
  if (found->second.unread_bytes <= kMostUnreadBytes / 2) set_paused(found->second, false);
}

void ResourceFetcher::set_paused(Stream& stream, bool is_paused) {
  if (std::exchange(stream.is_paused, is_paused) == is_paused) return;
  network_.set_paused(stream.pending.request, is_paused);
  stream.pending.keeps_page_busy = is_paused ? nullptr : tasks_.activity()->hold();
}

void ResourceFetcher::cancel(StreamId id) {
  if (const auto stream = streams_.extract(id)) network_.cancel(stream.mapped().pending.request);
}

void ResourceFetcher::stream_synchronously(msg::Request request, bool is_worker, const PartHandler& on_part) {
  wait_for_parts({std::move(request)}, is_worker, [&](const ResponsePart& part) {
    on_part(part);
    return std::holds_alternative<msg::RequestFinished>(part);
  });
}

// `on_part` returns true when it wants no more.
void ResourceFetcher::wait_for_parts(ResourceRequest request, bool is_worker,
                                     const std::function<bool(ResponsePart)>& on_part) {
  if (const Status allowed = authorize(request); !allowed) {
    on_part(msg::RequestFinished{.error = allowed.error()});
    return;
  }
  bool is_finished = false;
  const RequestId id = send(
      std::move(request), [&](ResponsePart part) { is_finished = is_finished || on_part(std::move(part)); });
  // A worker waits in its pump, through which it can be terminated.
  while (!is_finished && !tasks_.is_closed()) {
    if (is_worker) {
      pump_.wait(std::nullopt);
    } else if (!network_.wait_for_message()) {
      break;
    }
  }
  network_.cancel(id);
  if (!is_finished) on_part(msg::RequestFinished{id, fail("the page is closing")});
}

std::string ResourceFetcher::access_cookies(const Url& url, std::optional<std::string> new_cookie) {
  if (new_cookie && new_cookie->size() > msg::kLargestRequestHead) return {};
  return network_.access_cookies({client_.token, url, std::move(new_cookie)});
}

void ResourceFetcher::cancel_all() {
  while (!streams_.empty()) {
    cancel(streams_.begin()->first);
  }
  for (const auto& [key, pending] : std::exchange(pending_, {})) {
    network_.cancel(pending.request);
  }
  preloads_ = {};
}

std::vector<std::string> ResourceFetcher::describe_pending() const {
  std::vector<std::string> lines;
  const auto describe = [&](const Pending& pending) {
    if (pending.keeps_page_busy)
      lines.push_back("request for " + pending.url.href() + describe_cause(pending.asked_by));
  };
  for (const auto& [key, pending] : pending_) {
    describe(pending);
  }
  for (const auto& [id, stream] : streams_) {
    describe(stream.pending);
  }
  return lines;
}

}  // namespace bulkhead::web
