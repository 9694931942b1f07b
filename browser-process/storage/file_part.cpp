#include "browser-process/storage/file_part.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/unique_fd.h"

namespace bulkhead {

Result<FilePart> read_file_part(const std::filesystem::path& path, std::uint64_t offset,
                                std::size_t most_bytes) {
  const std::string action = "read " + path.native();

  // Look before opening, because merely opening a device or a FIFO can have an effect.
  struct stat status{};
  if (::stat(path.c_str(), &status) != 0) return system_error(action);
  if (S_ISDIR(status.st_mode)) return fail("cannot {}: it is a directory", action);
  if (!S_ISREG(status.st_mode)) return fail("cannot {}: it is not a regular file", action);

  // The flags are for a file that is swapped for something else just now.
  const UniqueFd file(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY));
  if (!file) return system_error(action);

  std::string bytes(most_bytes, '\0');
  const ssize_t size = ::pread(file.get(), bytes.data(), bytes.size(), static_cast<off_t>(offset));
  if (size < 0 || ::fstat(file.get(), &status) != 0) return system_error(action);
  bytes.resize(static_cast<std::size_t>(size));
  return FilePart{.bytes = std::move(bytes),
                  .version = {.inode = status.st_ino,
                              .size = static_cast<std::uint64_t>(status.st_size),
                              .modified_seconds = status.st_mtim.tv_sec,
                              .modified_nanoseconds = status.st_mtim.tv_nsec}};
}

}  // namespace bulkhead
