// The responses that were fetched ahead of the parser, each kept until an element asks for it. It is part of
// a ResourceFetcher. https://html.spec.whatwg.org/multipage/links.html#map-of-preloaded-resources
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <tuple>

#include "renderer-process/web/services/network/network_client.h"

namespace bulkhead::web {

class PreloadCache {
 public:
  // A response is used only for the same kind of request as it was fetched with.
  using Key = std::tuple<std::string, msg::RequestMode, msg::Destination>;

  struct Entry {
    std::optional<Response> response;                  // If it has come before an element wanted it.
    std::function<void(const Response&)> on_response;  // If an element has wanted it before it came.
  };

  // While a document loads, the cache also notes the ordinary requests, so as not to repeat one.
  void start() { is_started_ = true; }
  void stop();

  // Null if this request should not be made ahead.
  std::shared_ptr<Entry> add(Key key);

  // Null if this request was not made ahead.
  std::shared_ptr<Entry> take(Key key);

 private:
  std::map<Key, std::shared_ptr<Entry>> entries_;  // Null once an element has asked.
  std::size_t untaken_ = 0;
  bool is_started_ = false;
};

}  // namespace bulkhead::web
