#include "renderer-process/web/services/network/preload_cache.h"

#include <utility>

namespace bulkhead::web {
namespace {

// It bounds what is held for elements that may never come, and how long a request that the page turns out to
// need can queue behind guesses.
constexpr std::size_t kMostUntakenPreloads = 100;

}  // namespace

PreloadCache::Key PreloadCache::key_of(const ResourceRequest& request) {
  const msg::Request& details = request.details;
  return {details.url.href(), details.mode, details.credentials,
          msg::is_data(details.destination) ? msg::Destination::data : details.destination};
}

void PreloadCache::stop() {
  is_started_ = false;
  std::erase_if(entries_, [](const auto& each) { return !each.second || !each.second->is_declared; });
  untaken_ = entries_.size();
}

std::shared_ptr<PreloadCache::Entry> PreloadCache::add_guess(const ResourceRequest& request) {
  return is_started_ && !entries_.contains(key_of(request)) ? add(request, false) : nullptr;
}

std::shared_ptr<PreloadCache::Entry> PreloadCache::add_declared(const ResourceRequest& request) {
  return add(request, true);
}

std::shared_ptr<PreloadCache::Entry> PreloadCache::add(const ResourceRequest& request, bool is_declared) {
  if (untaken_ >= kMostUntakenPreloads || !request.details.url.is_http()) return nullptr;
  std::shared_ptr<Entry>& entry = entries_[key_of(request)];
  if (!entry) ++untaken_;
  return entry = std::make_shared<Entry>(Entry{request.integrity, is_declared});
}

std::shared_ptr<PreloadCache::Entry> PreloadCache::find(const ResourceRequest& request) const {
  if (untaken_ == 0) return nullptr;
  const auto found = entries_.find(key_of(request));
  if (found == entries_.end() || !found->second) return nullptr;
  return request.integrity.empty() || request.integrity == found->second->integrity ? found->second : nullptr;
}

std::shared_ptr<PreloadCache::Entry> PreloadCache::take(const ResourceRequest& request) {
  std::shared_ptr<Entry> entry = find(request);
  if (entry) {
    --untaken_;
    entries_.erase(key_of(request));
  }
  if (is_started_ && request.details.url.is_http()) entries_.try_emplace(key_of(request));
  return entry;
}

}  // namespace bulkhead::web
