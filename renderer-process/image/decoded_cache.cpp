#include "renderer-process/image/decoded_cache.h"

#include <span>

namespace bulkhead::image {

DecodedCache& DecodedCache::of_process() {
  static DecodedCache cache;
  return cache;
}

std::shared_ptr<const display::Bitmap> DecodedCache::find(const display::Image& image, int version) {
  const std::scoped_lock lock(mutex_);
  const auto found = by_key_.find({&image, version});
  if (found == by_key_.end()) return nullptr;
  entries_.splice(entries_.end(), entries_, found->second);
  entries_.back().was_used = true;
  return entries_.back().bitmap;
}

void DecodedCache::add(const display::Image& image, int version,
                       std::shared_ptr<const display::Bitmap> bitmap) {
  const std::scoped_lock lock(mutex_);
  const std::size_t added = std::span(bitmap->pixels).size_bytes();
  while (!entries_.empty() && bytes_ + added > kDecodedCacheBytes) {
    erase(entries_.begin());
  }
  const Key key{&image, version};
  by_key_.emplace(key, entries_.insert(entries_.end(), {key, std::move(bitmap)}));
  bytes_ += added;
}

void DecodedCache::forget(const display::Image& image) {
  const std::scoped_lock lock(mutex_);
  for (auto next = by_key_.lower_bound({&image, 0}); next != by_key_.end() && next->first.first == &image;) {
    erase((next++)->second);
  }
}

void DecodedCache::drop_unused() {
  const std::scoped_lock lock(mutex_);
  while (!entries_.empty() && !entries_.front().was_used) {
    erase(entries_.begin());
  }
  for (Entry& entry : entries_) {
    entry.was_used = false;
  }
}

void DecodedCache::clear() {
  const std::scoped_lock lock(mutex_);
  entries_.clear();
  by_key_.clear();
  bytes_ = 0;
}

std::size_t DecodedCache::bytes() const {
  const std::scoped_lock lock(mutex_);
  return bytes_;
}

void DecodedCache::erase(std::list<Entry>::iterator entry) {
  bytes_ -= std::span(entry->bitmap->pixels).size_bytes();
  by_key_.erase(entry->key);
  entries_.erase(entry);
}

}  // namespace bulkhead::image
