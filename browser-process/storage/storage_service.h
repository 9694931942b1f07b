// The handle to the `storage` thread, which runs for as long as the handle lives. That thread does the
// browser's blocking file access, so that a slow disk stalls neither ui nor network.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>

#include "browser-process/storage/file_part.h"
#include "common/io_thread.h"
#include "common/result.h"

namespace bulkhead {

// Any thread may call it. Callbacks run on the storage thread: make them with TaskScope::bind.
class StorageService {
 public:
  void read_file(std::filesystem::path path, std::uint64_t offset, std::size_t most_bytes,
                 std::function<void(Result<FilePart>)> on_read);

 private:
  IoThread thread_{"storage"};
};

}  // namespace bulkhead
