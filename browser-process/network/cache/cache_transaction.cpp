#include "browser-process/network/cache/cache_transaction.h"

#include <algorithm>
#include <iterator>

#include "browser-process/network/cache/freshness.h"
#include "common/http_rules.h"
#include "common/text.h"

namespace bulkhead {
namespace {

using msg::CacheMode;

// A page's own headers can overrule the mode.
CacheMode effective_mode(const HttpRequest& request, CacheMode mode) {
  if (mode == CacheMode::only_if_cached) return mode;
  if (request.method != "GET") return CacheMode::no_store;
  for (const char* name :
       {"If-Match", "If-Modified-Since", "If-None-Match", "If-Range", "If-Unmodified-Since", "Range"}) {
    if (header_value(request.headers, name)) return CacheMode::no_store;
  }
  const std::optional<std::string> control = header_value(request.headers, "Cache-Control");
  if (control == "no-store") return CacheMode::no_store;
  if (mode != CacheMode::standard) return mode;
  if (control == "no-cache" || header_value(request.headers, "Pragma") == "no-cache")
    return CacheMode::reload;
  return control == "max-age=0" ? CacheMode::no_cache : mode;
}

std::string varying_headers(const HttpRequest& request, const ResponseHead& head) {
  const std::vector<std::string> names = head.list("Vary");
  std::string text;
  for (const msg::Header& header : request.headers) {
    const std::string name = to_ascii_lower(header.name);
    if (std::ranges::find(names, name) != names.end()) text += fmt::format("{}: {}\n", name, header.value);
  }
  return text;
}

}  // namespace

CacheTransaction::CacheTransaction(boost::asio::io_context& io, HttpCache& cache, Site top_level_site,
                                   HttpRequest request, CacheMode mode, const SendToNetwork& send,
                                   HeadHandler on_head)
    : cache_(cache),
      key_{std::move(top_level_site), request.url.without_fragment().href()},
      request_(std::move(request)),
      mode_(effective_mode(request_, mode)),
      tasks_(io) {
  look_up();
  const bool takes_stale = mode_ == CacheMode::force_cache || mode_ == CacheMode::only_if_cached;
  if (cached_ && (takes_stale || (mode_ == CacheMode::standard && wall_time_now() < cached_->fresh_until))) {
    tasks_.bind(std::move(on_head))(cached_->head);
  } else if (mode_ == CacheMode::only_if_cached) {
    tasks_.bind(std::move(on_head))(fail("the response is not in the cache"));
  } else {
    network_ = send(network_request(), [this, on_head = std::move(on_head)](Result<ResponseHead> head) {
      on_head(head ? on_network_head(std::move(*head)) : head.error());
    });
  }
}

void CacheTransaction::look_up() {
  if (mode_ == CacheMode::no_store || mode_ == CacheMode::reload || request_.method != "GET") return;
  const CachedResponse* found = cache_.find(key_);
  if (found != nullptr && found->varying_headers == varying_headers(request_, found->head)) cached_ = *found;
}

HttpRequest CacheTransaction::network_request() const {
  HttpRequest request = request_;
  if (cached_) std::ranges::copy(conditions_for(cached_->head), std::back_inserter(request.headers));
  return request;
}

Result<ResponseHead> CacheTransaction::on_network_head(ResponseHead head) {
  if (cached_ && head.status == 304) return refresh(head);
  const bool has_changed_resource = !request_.is_safe() && head.status < 400;
  if (has_changed_resource || mode_ != CacheMode::no_store) cache_.remove(key_);
  if (mode_ != CacheMode::no_store && is_worth_storing(head, wall_time_now())) recorded_head_ = head;
  return head;
}

// https://www.rfc-editor.org/rfc/rfc9111#section-3.2
ResponseHead CacheTransaction::refresh(const ResponseHead& not_modified) {
  Headers updates = not_modified.headers;
  for (const char* name : {"Content-Encoding", "Content-Length", "Content-Type", "Transfer-Encoding"}) {
    remove_header(updates, name);
  }
  ResponseHead head = cached_->head;
  remove_header(head.headers, "Age");
  for (const msg::Header& header : updates) {
    remove_header(head.headers, header.name);
  }
  head.headers.insert(head.headers.end(), updates.begin(), updates.end());
  is_worth_storing(head, wall_time_now()) ? store(head, cached_->body) : cache_.remove(key_);
  network_.reset();
  return head;
}

void CacheTransaction::store(ResponseHead head, std::shared_ptr<const std::string> body) {
  std::erase_if(head.headers, [](const msg::Header& header) { return is_set_cookie_header(header.name); });
  cache_.store(key_, {.head = head,
                      .body = std::move(body),
                      .varying_headers = varying_headers(request_, head),
                      .fresh_until = fresh_until(head, wall_time_now())});
}

void CacheTransaction::read(ChunkHandler on_chunk) {
  if (network_) {
    return network_->read([this, on_chunk = std::move(on_chunk)](Result<std::string> chunk) {
      if (chunk && recorded_head_) record(*chunk);
      on_chunk(std::move(chunk));
    });
  }
  std::string chunk = cached_->body->substr(offset_, kChunkBytes);
  offset_ += chunk.size();
  tasks_.bind(std::move(on_chunk))(std::move(chunk));
}

void CacheTransaction::record(const std::string& chunk) {
  if (chunk.empty()) {
    store(*recorded_head_, std::make_shared<const std::string>(recorded_body_));
    stop_recording();
  } else if (recorded_body_.size() + chunk.size() <= cache_.largest_body() && cache_.reserve(chunk.size())) {
    recorded_body_ += chunk;
  } else {
    stop_recording();
  }
}

void CacheTransaction::stop_recording() {
  cache_.release(std::exchange(recorded_body_, {}).size());
  recorded_head_.reset();
}

}  // namespace bulkhead
