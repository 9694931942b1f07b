#include "renderer-process/web/services/network/preload_cache.h"

#include <utility>

namespace bulkhead::web {
namespace {

// It bounds what is held for elements that may never come, and how long a request that the page turns out to
// need can queue behind guesses.
constexpr std::size_t kMostUntakenPreloads = 100;

}  // namespace

void PreloadCache::stop() {
  *this = {};
}

std::shared_ptr<PreloadCache::Entry> PreloadCache::add(Key key) {
  if (!is_started_ || untaken_ >= kMostUntakenPreloads || entries_.contains(key)) return nullptr;
  ++untaken_;
  return entries_[std::move(key)] = std::make_shared<Entry>();
}

std::shared_ptr<PreloadCache::Entry> PreloadCache::take(Key key) {
  if (!is_started_) return nullptr;
  std::shared_ptr<Entry> entry = std::exchange(entries_[std::move(key)], nullptr);
  if (entry) --untaken_;
  return entry;
}

}  // namespace bulkhead::web
