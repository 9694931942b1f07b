#include "common/file.h"

#include <fcntl.h>
#include <unistd.h>

#include <array>

#include "common/unique_fd.h"

namespace bulkhead {

Result<std::string> read_file(const std::filesystem::path& path) {
  const std::string action = "read " + path.string();
  const UniqueFd file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!file) return system_error(action);

  std::string bytes;
  std::array<char, 16384> block;
  while (const ssize_t count = TEMP_FAILURE_RETRY(::read(file.get(), block.data(), block.size()))) {
    if (count < 0) return system_error(action);
    bytes.append(block.data(), count);
  }
  return bytes;
}

Status write_file(const std::filesystem::path& path, std::string_view bytes) {
  const std::string action = "write " + path.string();
  const UniqueFd file(::open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666));
  if (!file) return system_error(action);
  if (const Status written = write_all(file.get(), bytes); !written) {
    return fail("{}: {}", path.string(), written.error().message);
  }
  return {};
}

Status write_all(int fd, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = TEMP_FAILURE_RETRY(::write(fd, bytes.data(), bytes.size()));
    if (count < 0) return system_error("write");
    bytes.remove_prefix(count);
  }
  return {};
}

}  // namespace bulkhead
