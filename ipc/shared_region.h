// Memory that two processes map: a memfd, sealed so that neither can shrink it under the other.
// It has no name in any file system, and a forked child does not inherit the mapping.
#pragma once

#include <cstddef>
#include <memory>
#include <span>

#include "common/result.h"
#include "common/unique_fd.h"

namespace boost::interprocess {
class mapped_region;
}

namespace bulkhead::ipc {

class SharedRegion {
 public:
  // Zeroed memory to map here and to send to a peer. `label` shows in /proc/PID/maps.
  static Result<UniqueFd> allocate(const char* label, std::size_t size);

  // The size of `memory`, or an error if it is anything but a sealed memfd. A peer may have sent it.
  static Result<std::size_t> sealed_size(const UniqueFd& memory);

  // The mapping does not need the descriptor to stay open.
  static Result<SharedRegion> map(const UniqueFd& memory);

  SharedRegion(SharedRegion&&) noexcept;
  SharedRegion& operator=(SharedRegion&&) noexcept;
  ~SharedRegion();

  std::span<std::byte> bytes() const;

  // Before writing the first `size` bytes: one system call then stands in for a fault on every page.
  void touch(std::size_t size) const;

 private:
  explicit SharedRegion(std::unique_ptr<boost::interprocess::mapped_region> mapping);

  std::unique_ptr<boost::interprocess::mapped_region> mapping_;
};

}  // namespace bulkhead::ipc
