#include "ipc/shared_region.h"

#include <boost/interprocess/mapped_region.hpp>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/resource.h>

#include <atomic>

namespace bulkhead::ipc {
namespace {

namespace interprocess = boost::interprocess;

constexpr int kSizeSeals = F_SEAL_SHRINK | F_SEAL_GROW | F_SEAL_SEAL;

// What mapped_region needs in order to map a descriptor that Boost did not open.
struct MappableFd {
  int fd;
  interprocess::mapping_handle_t get_mapping_handle() const { return {fd, false}; }
};

std::atomic<std::size_t> mapped_bytes = 0;  // In all of this process's regions.

// The kernel leaves shared memory out of RLIMIT_DATA, so regions get an allowance of the same size here.
Status check_allowance(std::size_t size) {
  rlimit limit{};
  if (::getrlimit(RLIMIT_DATA, &limit) != 0 || mapped_bytes + size <= limit.rlim_cur) return {};
  return fail("cannot allocate shared memory: a process may have {} MiB of it", limit.rlim_cur >> 20);
}

}  // namespace

Result<UniqueFd> SharedRegion::allocate(const char* label, std::size_t size) {
  if (const Status allowed = check_allowance(size); !allowed) return allowed.error();
  UniqueFd memory(::memfd_create(label, MFD_CLOEXEC | MFD_ALLOW_SEALING));
  if (!memory || ::ftruncate(memory.get(), static_cast<off_t>(size)) != 0 ||
      ::fcntl(memory.get(), F_ADD_SEALS, kSizeSeals) != 0) {
    return system_error("allocate shared memory");
  }
  return memory;
}

Result<std::size_t> SharedRegion::sealed_size(const UniqueFd& memory) {
  const int seals = ::fcntl(memory.get(), F_GET_SEALS);
  if (seals < 0 || (seals & kSizeSeals) != kSizeSeals)
    return fail("a descriptor is not sealed shared memory");
  const off_t size = ::lseek(memory.get(), 0, SEEK_END);
  if (size < 0) return system_error("measure shared memory");
  return static_cast<std::size_t>(size);
}

Result<SharedRegion> SharedRegion::map(const UniqueFd& memory) {
  const Result<std::size_t> size = sealed_size(memory);
  if (!size) return size.error();
  if (*size == 0) return fail("shared memory is empty");
  try {
    auto mapping = std::make_unique<interprocess::mapped_region>(MappableFd{memory.get()},
                                                                 interprocess::read_write, 0, *size);
    ::madvise(mapping->get_address(), *size, MADV_DONTFORK);
    return SharedRegion(std::move(mapping));
  } catch (const interprocess::interprocess_exception& error) {
    return fail("cannot map shared memory: {}", error.what());
  }
}

SharedRegion::SharedRegion(std::unique_ptr<interprocess::mapped_region> mapping)
    : mapping_(std::move(mapping)) {
  mapped_bytes += mapping_->get_size();
}

SharedRegion::SharedRegion(SharedRegion&&) noexcept = default;

SharedRegion& SharedRegion::operator=(SharedRegion&& other) noexcept {
  SharedRegion taken(std::move(other));
  std::swap(mapping_, taken.mapping_);
  return *this;
}

SharedRegion::~SharedRegion() {
  if (mapping_) mapped_bytes -= mapping_->get_size();
}

std::span<std::byte> SharedRegion::bytes() const {
  return {static_cast<std::byte*>(mapping_->get_address()), mapping_->get_size()};
}

void SharedRegion::touch(std::size_t size) const {
  ::madvise(mapping_->get_address(), size, MADV_POPULATE_WRITE);
}

}  // namespace bulkhead::ipc
