// The response for a file: URL. It belongs to the network thread, and asks the storage thread for each chunk.
#pragma once

#include <cstdint>
#include <filesystem>

#include "browser-process/network/http/response.h"
#include "browser-process/storage/storage_service.h"
#include "common/task_scope.h"
#include "common/url/url.h"

namespace bulkhead {

class FileLoader final : public BodyReader {
 public:
  FileLoader(boost::asio::io_context& io, StorageService& storage, const Url& url, HeadHandler on_head);

  void read(ChunkHandler on_chunk) override;

 private:
  Result<ResponseHead> to_head(const Result<FilePart>& part);
  Result<std::string> to_chunk(Result<FilePart> part);

  StorageService& storage_;
  std::filesystem::path path_;
  FileVersion version_;
  std::uint64_t offset_ = 0;
  TaskScope tasks_;
};

}  // namespace bulkhead
