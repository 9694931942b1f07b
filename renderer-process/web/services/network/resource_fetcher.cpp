#include "renderer-process/web/services/network/resource_fetcher.h"

#include <array>
#include <utility>

#include "renderer-process/web/scope/narrator.h"
#include "renderer-process/web/values/data/blob_urls.h"

namespace bulkhead::web {
namespace {

// Most bodies fit, so a response that is never read still frees its connection.
constexpr std::size_t kMostUnreadBytes = std::size_t{4} << 20;

Response read_blob_resource(const Url& url) {
  Response blob = read_blob_url(url);
  if (blob.body.size() <= kLargestResource) return blob;
  return {.url = url, .error = resource_is_too_large()};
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
  return {.url = url, .status = 200, .type = MimeType::parse(blob->type), .body = blob->bytes};
}

void ResourceFetcher::fetch(const Url& url, msg::RequestMode mode, loop::SourceLine asked_by,
                            Handler on_response, msg::Destination destination) {
  if (url.scheme() == "blob")
    return deliver(read_blob_resource(url), std::move(asked_by), std::move(on_response));
  if (const auto preloaded = url.is_http() ? preloads_.take({url.href(), mode, destination}) : nullptr) {
    if (preloaded->response)
      return deliver(std::move(*preloaded->response), std::move(asked_by), std::move(on_response));
    preloaded->on_response = std::move(on_response);
    return;
  }
  start(url, std::move(asked_by), std::move(on_response), [&](NetworkClient::ResponseHandler finish) {
    return network_.fetch(document_, url, mode, referrer_, std::move(finish), destination);
  });
}

void ResourceFetcher::preload(const Url& url, msg::RequestMode mode, msg::Destination destination) {
  const std::shared_ptr<PreloadCache::Entry> entry = preloads_.add({url.href(), mode, destination});
  if (!entry) return;
  const auto keep = [entry](const Response& response) {
    if (entry->on_response) return entry->on_response(response);
    entry->response = response;
  };
  start(url, {}, keep, [&](NetworkClient::ResponseHandler finish) {
    return network_.fetch(document_, url, mode, referrer_, std::move(finish), destination);
  });
}

void ResourceFetcher::read_navigation_body(const Url& url, Handler on_response) {
  start(url, {}, std::move(on_response), [&](NetworkClient::ResponseHandler finish) {
    return network_.read_navigation_body(document_, url, std::move(finish));
  });
}

void ResourceFetcher::start(const Url& url, loop::SourceLine asked_by, Handler on_response,
                            const StartRequest& start_request) {
  if (tasks_.is_closed()) return;
  if (network_.is_full()) {
    return deliver({.url = url, .error = fail("more than {} requests are open", msg::kMostOpenRequests)},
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
  if (url.scheme() == "blob") return read_blob_resource(url);
  std::optional<Response> result;
  const RequestId request = network_.fetch(document_, url, mode, referrer_,
                                           [&](Response response) { result = std::move(response); });
  while (!result && !tasks_.is_closed()) {
    pump_.wait(std::nullopt);
  }
  network_.cancel(request);
  return result ? std::move(*result) : Response{.url = url, .error = fail("the worker is closing")};
}

ResourceFetcher::StreamId ResourceFetcher::stream(msg::Request request, loop::SourceLine asked_by,
                                                  PartHandler on_part) {
  if (tasks_.is_closed()) return {};
  const StreamId id{++requests_made_};
  Stream& stream = streams_[id];
  stream.pending = {{}, request.url, std::move(asked_by), {}, tasks_.activity()->hold()};
  stream.on_part = std::move(on_part);
  stream.pending.request =
      start_stream(std::move(request), [this, id](ResponsePart part) { post_part(id, std::move(part)); });
  return id;
}

ResourceFetcher::StreamId ResourceFetcher::stream_navigation_body(const Url& url, PartHandler on_part) {
  if (tasks_.is_closed()) return {};
  const StreamId id{++requests_made_};
  const RequestId request = network_.stream_navigation_body(
      document_, [this, id](ResponsePart part) { post_part(id, std::move(part)); });
  streams_[id] = {{request, url, {}, {}, tasks_.activity()->hold()}, std::move(on_part)};
  return id;
}

// No id if the request never left this process: then its parts have been passed on already.
RequestId ResourceFetcher::start_stream(msg::Request request, const NetworkClient::PartHandler& on_part) {
  std::optional<Error> error = refusal_of(request);
  if (network_.is_full()) error = fail("more than {} requests are open", msg::kMostOpenRequests);
  if (!error && request.url.scheme() != "blob")
    return network_.stream(document_, std::move(request), on_part);

  Response blob = error ? Response{.error = error} : read_blob_url(request.url);
  if (!blob.error) {
    on_part(msg::ResponseStarted{.url = blob.url,
                                 .status = blob.status,
                                 .headers = {{"Content-Length", std::to_string(blob.body.size())},
                                             {"Content-Type", blob.type ? blob.type->serialize() : ""}},
                                 .status_text = "OK"});
    if (!blob.body.empty()) on_part(msg::BodyChunk{.bytes = std::move(blob.body)});
  }
  on_part(msg::RequestFinished{.error = blob.error});
  return {};
}

void ResourceFetcher::post_part(StreamId id, ResponsePart part) {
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
  bool is_finished = false;
  const RequestId id = start_stream(std::move(request), [&](const ResponsePart& part) {
    is_finished = std::holds_alternative<msg::RequestFinished>(part);
    on_part(part);
  });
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
  return network_.access_cookies({document_, url, std::move(new_cookie)});
}

void ResourceFetcher::cancel_all() {
  while (!streams_.empty()) {
    cancel(streams_.begin()->first);
  }
  for (const auto& [key, pending] : std::exchange(pending_, {})) {
    network_.cancel(pending.request);
  }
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
