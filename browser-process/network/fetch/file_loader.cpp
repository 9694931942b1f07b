#include "browser-process/network/fetch/file_loader.h"

#include "common/mime_type.h"
#include "common/url/file_url.h"

namespace bulkhead {

FileLoader::FileLoader(boost::asio::io_context& io, StorageService& storage, const Url& url,
                       HeadHandler on_head)
    : storage_(storage), tasks_(io) {
  const auto on_opened = tasks_.bind(
      [this, on_head = std::move(on_head)](const Result<FilePart>& part) { on_head(to_head(part)); });
  Result<std::filesystem::path> path = path_from_file_url(url);
  if (path) {
    path_ = std::move(*path);
    storage_.read_file(path_, 0, 0, on_opened);
  } else {
    on_opened(path.error());
  }
}

void FileLoader::read(ChunkHandler on_chunk) {
  storage_.read_file(path_, offset_, kChunkBytes,
                     tasks_.bind([this, on_chunk = std::move(on_chunk)](Result<FilePart> part) {
                       on_chunk(to_chunk(std::move(part)));
                     }));
}

Result<ResponseHead> FileLoader::to_head(const Result<FilePart>& part) {
  if (!part) return part.error();
  version_ = part->version;
  ResponseHead head{.headers = {{"Content-Length", std::to_string(version_.size)}}};
  const std::string_view type = mime_type_for_path(path_.native());
  if (type != kUnknownMimeType) head.headers.push_back({"Content-Type", std::string(type)});
  return head;
}

Result<std::string> FileLoader::to_chunk(Result<FilePart> part) {
  if (!part) return part.error();
  if (part->version != version_) return fail("{} changed while it was being read", path_.native());
  offset_ += part->bytes.size();
  return std::move(part->bytes);
}

}  // namespace bulkhead
