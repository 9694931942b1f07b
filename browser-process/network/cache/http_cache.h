// Responses kept in memory, within a size limit. It belongs to the network thread.
//
// Each top-level site has entries of its own, so that one site cannot tell what another has loaded.
#pragma once

#include <cstddef>
#include <list>
#include <map>
#include <memory>
#include <string>

#include "browser-process/network/http/http_date.h"
#include "browser-process/network/http/response.h"
#include "common/url/site.h"

namespace bulkhead {

struct CachedResponse {
  ResponseHead head;
  std::shared_ptr<const std::string> body;  // Still compressed, if it came so.
  std::string varying_headers;              // Of its request: those that its Vary header names.
  WallTime fresh_until;
};

class HttpCache {
 public:
  struct Key {
    Site top_level_site;
    std::string url;

    auto operator<=>(const Key&) const = default;
  };

  explicit HttpCache(std::size_t capacity) : capacity_(capacity) {}

  // So that one response cannot push out all the others.
  std::size_t largest_body() const { return capacity_ / 8; }

  // Valid until the cache next changes. Null if there is none.
  const CachedResponse* find(const Key& key);
  // Makes room by dropping what was used longest ago.
  void store(const Key& key, CachedResponse response);
  void remove(const Key& key);
  void remove_origin(const Site& top_level_site, const Origin& origin);

  // Bodies that are still arriving have a budget of their own, of the same size. False if it is spent.
  bool reserve(std::size_t bytes);
  void release(std::size_t bytes) { reserved_ -= bytes; }

 private:
  struct Entry {
    Key key;
    CachedResponse response;
    std::size_t size = 0;
  };

  std::size_t capacity_;
  std::size_t size_ = 0;
  std::size_t reserved_ = 0;
  std::list<Entry> entries_;  // The most recently used is first.
  std::map<Key, std::list<Entry>::iterator> index_;
};

}  // namespace bulkhead
