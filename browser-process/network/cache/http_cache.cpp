#include "browser-process/network/cache/http_cache.h"

namespace bulkhead {

const CachedResponse* HttpCache::find(const Key& key) {
  const auto found = index_.find(key);
  if (found == index_.end()) return nullptr;
  entries_.splice(entries_.begin(), entries_, found->second);
  return &found->second->response;
}

void HttpCache::store(const Key& key, CachedResponse response) {
  remove(key);
  std::size_t size =
      sizeof(Entry) + 2 * key.url.size() + response.body->size() + response.varying_headers.size();
  size += size_of(response.head.headers);
  entries_.push_front({key, std::move(response), size});
  index_.emplace(key, entries_.begin());
  size_ += size;
  while (size_ > capacity_) {
    remove(entries_.back().key);
  }
}

void HttpCache::remove(const Key& key) {
  const auto removed = index_.extract(key);
  if (!removed) return;
  size_ -= removed.mapped()->size;
  entries_.erase(removed.mapped());
}

void HttpCache::remove_origin(const Site& top_level_site, const Origin& origin) {
  const std::string prefix = origin.serialize() + '/';
  auto entry = index_.lower_bound({top_level_site, prefix});
  while (entry != index_.end() && entry->first.top_level_site == top_level_site &&
         entry->first.url.starts_with(prefix)) {
    remove((entry++)->first);
  }
}

bool HttpCache::reserve(std::size_t bytes) {
  if (reserved_ + bytes > capacity_) return false;
  reserved_ += bytes;
  return true;
}

}  // namespace bulkhead
