// One HTTP request, answered from the cache, from the network, or from the cache once the server has said
// that nothing has changed: https://fetch.spec.whatwg.org/#http-network-or-cache-fetch. Network thread.
#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "browser-process/network/cache/http_cache.h"
#include "browser-process/network/http/http_request.h"
#include "common/task_scope.h"

namespace bulkhead {

class CacheTransaction final : public BodyReader {
 public:
  using SendToNetwork = std::function<std::unique_ptr<BodyReader>(const HttpRequest&, HeadHandler)>;

  CacheTransaction(boost::asio::io_context& io, HttpCache& cache, Site top_level_site, HttpRequest request,
                   msg::CacheMode mode, const SendToNetwork& send, HeadHandler on_head);
  ~CacheTransaction() override { stop_recording(); }

  void read(ChunkHandler on_chunk) override;
  bool is_from_cache() const override { return network_ == nullptr; }

 private:
  void look_up();
  HttpRequest network_request() const;
  Result<ResponseHead> on_network_head(ResponseHead head);
  ResponseHead refresh(const ResponseHead& not_modified);
  void store(ResponseHead head, std::shared_ptr<const std::string> body);
  void record(const std::string& chunk);
  void stop_recording();

  HttpCache& cache_;
  HttpCache::Key key_;
  HttpRequest request_;
  msg::CacheMode mode_;

  std::optional<CachedResponse> cached_;
  std::size_t offset_ = 0;

  std::unique_ptr<BodyReader> network_;  // Null if the body comes from the cache.
  std::optional<ResponseHead> recorded_head_;
  std::string recorded_body_;
  TaskScope tasks_;
};

}  // namespace bulkhead
