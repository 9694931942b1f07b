#include "browser-process/network/cache/cache_transaction.h"

#include <algorithm>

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

std::string varying_headers(const Headers& request_headers, const ResponseHead& head) {
  const std::vector<std::string> names = head.list("Vary");
  std::string text;
  for (const msg::Header& header : request_headers) {
    const std::string name = to_ascii_lower(header.name);
    if (std::ranges::find(names, name) != names.end()) text += fmt::format("{}: {}\n", name, header.value);
  }
  return text;
}

// Passes a body on, and stores its response once the body is whole.
class RecordedBody final : public BodyReader {
 public:
  RecordedBody(std::unique_ptr<BodyReader> body, HttpCache& cache, HttpCache::Key key, CachedResponse entry)
      : body_(std::move(body)), cache_(cache), key_(std::move(key)), entry_(std::move(entry)) {}
  ~RecordedBody() override { stop_recording(); }

  void read(ChunkHandler on_chunk) override {
    body_->read([this, on_chunk = std::move(on_chunk)](Result<std::string> chunk) {
      if (chunk && entry_) record(*chunk);
      on_chunk(std::move(chunk));
    });
  }

 private:
  void record(const std::string& chunk) {
    if (chunk.empty()) {
      entry_->body = std::make_shared<const std::string>(recorded_);
      cache_.store(key_, std::move(*entry_));
      stop_recording();
    } else if (recorded_.size() + chunk.size() <= cache_.largest_body() && cache_.reserve(chunk.size())) {
      recorded_ += chunk;
    } else {
      stop_recording();
    }
  }

  void stop_recording() {
    cache_.release(std::exchange(recorded_, {}).size());
    entry_.reset();
  }

  std::unique_ptr<BodyReader> body_;
  HttpCache& cache_;
  HttpCache::Key key_;
  std::optional<CachedResponse> entry_;  // All but its body. None once recording has stopped.
  std::string recorded_;
};

}  // namespace

CacheTransaction::CacheTransaction(HttpCache& cache, Site top_level_site, const HttpRequest& request,
                                   CacheMode mode)
    : cache_(cache),
      key_{std::move(top_level_site), request.url.without_fragment().href()},
      request_headers_(request.headers),
      is_safe_(request.is_safe()),
      mode_(effective_mode(request, mode)) {
  if (mode_ == CacheMode::no_store || mode_ == CacheMode::reload || request.method != "GET") return;
  const CachedResponse* found = cache_.find(key_);
  if (found != nullptr && found->varying_headers == varying_headers(request_headers_, found->head))
    cached_ = *found;
}

const CachedResponse* CacheTransaction::usable_response() const {
  if (!cached_) return nullptr;
  const bool takes_stale = mode_ == CacheMode::force_cache || mode_ == CacheMode::only_if_cached;
  return takes_stale || (mode_ == CacheMode::standard && wall_time_now() < cached_->fresh_until) ? &*cached_
                                                                                                 : nullptr;
}

Headers CacheTransaction::conditions() const {
  return cached_ ? conditions_for(cached_->head) : Headers();
}

// https://www.rfc-editor.org/rfc/rfc9111#section-3.2
const CachedResponse* CacheTransaction::confirm(const ResponseHead& answer) {
  if (!cached_ || answer.status != 304) return nullptr;
  Headers updates = answer.headers;
  for (const char* name : {"Content-Encoding", "Content-Length", "Content-Type", "Transfer-Encoding"}) {
    remove_header(updates, name);
  }
  ResponseHead& head = cached_->head;
  remove_header(head.headers, "Age");
  for (const msg::Header& header : updates) {
    remove_header(head.headers, header.name);
  }
  head.headers.insert(head.headers.end(), updates.begin(), updates.end());

  CachedResponse entry = entry_for(head);
  entry.body = cached_->body;
  is_worth_storing(head, wall_time_now()) ? cache_.store(key_, std::move(entry)) : cache_.remove(key_);
  return &*cached_;
}

std::unique_ptr<BodyReader> CacheTransaction::record(const ResponseHead& answer,
                                                     std::unique_ptr<BodyReader> body) {
  const bool has_changed_resource = !is_safe_ && answer.status < 400;
  if (has_changed_resource || mode_ != CacheMode::no_store) cache_.remove(key_);
  if (mode_ == CacheMode::no_store || !is_worth_storing(answer, wall_time_now())) return body;
  CachedResponse entry = entry_for(answer);
  if (!is_redirect_status(answer.status) || answer.values("Location").empty())
    return std::make_unique<RecordedBody>(std::move(body), cache_, key_, std::move(entry));
  entry.body = std::make_shared<const std::string>();  // Nothing reads the body of a redirect.
  cache_.store(key_, std::move(entry));
  return body;
}

CachedResponse CacheTransaction::entry_for(ResponseHead head) const {
  std::erase_if(head.headers, [](const msg::Header& header) { return is_set_cookie_header(header.name); });
  return {.head = head,
          .varying_headers = varying_headers(request_headers_, head),
          .fresh_until = fresh_until(head, wall_time_now())};
}

}  // namespace bulkhead
