// The responses that were fetched ahead of need, each kept until something asks for it. The preload scanner
// guesses at some, and <link rel=preload> declares others. It is part of a ResourceFetcher.
// https://html.spec.whatwg.org/multipage/links.html#map-of-preloaded-resources
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "renderer-process/web/services/network/resource_request.h"
#include "renderer-process/web/services/network/response.h"

namespace bulkhead::web {

class PreloadCache {
 public:
  struct Entry {
    std::string integrity;  // What the response has been checked against.
    bool is_declared = false;
    std::optional<Response> response;
    std::vector<std::function<void(const Response&)>> waiting;  // Until there is a response.
  };

  // While a document loads, the cache takes guesses, and notes the ordinary requests so as not to repeat one.
  void start() { is_started_ = true; }
  void stop();

  // Both give null if the response would not be kept.
  std::shared_ptr<Entry> add_guess(const ResourceRequest& request);
  std::shared_ptr<Entry> add_declared(const ResourceRequest& request);

  // Both give null if this request was not made ahead.
  std::shared_ptr<Entry> find(const ResourceRequest& request) const;
  std::shared_ptr<Entry> take(const ResourceRequest& request);

 private:
  // A response is used only for the same kind of request as it was fetched with.
  using Key = std::tuple<std::string, msg::RequestMode, msg::CredentialsMode, msg::Destination>;

  static Key key_of(const ResourceRequest& request);
  std::shared_ptr<Entry> add(const ResourceRequest& request, bool is_declared);

  std::map<Key, std::shared_ptr<Entry>> entries_;  // Null once an element has asked.
  std::size_t untaken_ = 0;
  bool is_started_ = false;
};

}  // namespace bulkhead::web
