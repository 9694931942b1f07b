// The response that a data: URL holds: https://fetch.spec.whatwg.org/#data-urls. Network thread.
#pragma once

#include <cstddef>
#include <string>

#include "browser-process/network/http/response.h"
#include "common/task_scope.h"
#include "common/url/url.h"

namespace bulkhead {

class DataLoader final : public BodyReader {
 public:
  DataLoader(boost::asio::io_context& io, const Url& url, HeadHandler on_head);

  void read(ChunkHandler on_chunk) override;

 private:
  Result<ResponseHead> parse(const Url& url);

  std::string body_;
  std::size_t offset_ = 0;
  TaskScope tasks_;
};

}  // namespace bulkhead
