// What servers have allowed in answer to preflights, for as long as they said:
// https://fetch.spec.whatwg.org/#cors-preflight-cache. It belongs to the network thread.
#pragma once

#include <compare>
#include <map>
#include <string>

#include "browser-process/network/http/response.h"
#include "common/clock.h"
#include "common/url/site.h"

namespace bulkhead {

class PreflightCache {
 public:
  struct Key {
    Site top_level_site;
    std::string origin;
    std::string url;
    bool includes_credentials = false;

    auto operator<=>(const Key&) const = default;
  };

  bool allows(const Key& key, const msg::Request& request, TimePoint now) const;
  void store(const Key& key, const ResponseHead& answer, TimePoint now);

 private:
  struct Entry {
    ResponseHead answer;  // Only the headers that allow something.
    TimePoint expires;
  };

  std::map<Key, Entry> entries_;
};

}  // namespace bulkhead
