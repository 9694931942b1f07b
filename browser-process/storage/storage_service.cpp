#include "browser-process/storage/storage_service.h"

#include "common/trace.h"

namespace bulkhead {

void StorageService::read_file(std::filesystem::path path, std::uint64_t offset, std::size_t most_bytes,
                               std::function<void(Result<FilePart>)> on_read) {
  thread_.post([path = std::move(path), offset, most_bytes, on_read = std::move(on_read)] {
    const trace::Span span("storage", "read file", path.native());
    on_read(read_file_part(path, offset, most_bytes));
  });
}

}  // namespace bulkhead
