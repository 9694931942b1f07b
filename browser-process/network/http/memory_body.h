// A body that is already whole, read a chunk at a time. Network thread.
#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <utility>

#include "browser-process/network/http/response.h"
#include "common/task_scope.h"

namespace bulkhead {

class MemoryBody final : public BodyReader {
 public:
  MemoryBody(boost::asio::io_context& io, std::shared_ptr<const std::string> bytes)
      : bytes_(std::move(bytes)), tasks_(io) {}
  MemoryBody(boost::asio::io_context& io, std::string bytes)
      : MemoryBody(io, std::make_shared<const std::string>(std::move(bytes))) {}

  void read(ChunkHandler on_chunk) override {
    std::string chunk = bytes_->substr(offset_, kChunkBytes);
    offset_ += chunk.size();
    tasks_.bind(std::move(on_chunk))(std::move(chunk));
  }

 private:
  std::shared_ptr<const std::string> bytes_;
  std::size_t offset_ = 0;
  TaskScope tasks_;
};

}  // namespace bulkhead
