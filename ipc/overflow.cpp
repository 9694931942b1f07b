#include "ipc/overflow.h"

#include <sys/stat.h>

#include <bit>

namespace bulkhead::ipc {

Result<int> OverflowWriter::fill(const Packet& packet) {
  if (!next_ || next_->memory.bytes().size() < packet.size()) {
    // Pages that are never touched cost nothing, and the next packet may be a little larger.
    Result<UniqueFd> descriptor = SharedRegion::allocate("bulkhead-overflow", std::bit_ceil(packet.size()));
    Result<SharedRegion> memory = descriptor ? SharedRegion::map(*descriptor) : descriptor.error();
    if (!memory) return memory.error();
    memory->touch(packet.size());
    next_ = {std::move(*descriptor), std::move(*memory)};
  }
  char* const start = reinterpret_cast<char*>(next_->memory.bytes().data());
  packet.bytes.copy(start, packet.bytes.size());
  packet.long_text.copy(start + packet.bytes.size(), packet.long_text.size());
  return next_->descriptor.get();
}

Result<SharedBytes> OverflowReader::contents_of(const UniqueFd& descriptor) {
  const Result<std::size_t> size = SharedRegion::sealed_size(descriptor);
  if (!size) return size.error();
  if (*size > kLargestPacket) return fail("a region of {} bytes is over the limit", *size);
  struct stat file{};
  if (::fstat(descriptor.get(), &file) != 0) return system_error("identify shared memory");

  std::swap(last_, before_last_);
  if (!last_ || last_->inode != file.st_ino) {
    Result<SharedRegion> memory = SharedRegion::map(descriptor);
    if (!memory) return memory.error();
    last_ = {file.st_ino, std::move(*memory)};
  }
  return SharedBytes(last_->memory.bytes());
}

}  // namespace bulkhead::ipc
