// Reading a local file a part at a time. It blocks, so only the storage thread does it.
//
// The file is opened anew for each part. A reader that pauses then holds no descriptor, however many there
// are.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <string>

#include "common/result.h"

namespace bulkhead {

// Parts belong together only if they have the same version.
struct FileVersion {
  std::uint64_t inode = 0;
  std::uint64_t size = 0;
  std::int64_t modified_seconds = 0;
  std::int64_t modified_nanoseconds = 0;

  bool operator==(const FileVersion&) const = default;
};

struct FilePart {
  std::string bytes;  // Empty at the end of the file.
  FileVersion version;
};

// Refuses anything but a regular file.
Result<FilePart> read_file_part(const std::filesystem::path& path, std::uint64_t offset,
                                std::size_t most_bytes);

}  // namespace bulkhead
