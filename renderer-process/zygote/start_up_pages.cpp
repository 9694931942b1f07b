#include "renderer-process/zygote/start_up_pages.h"

#include <link.h>
#include <sys/mman.h>
#include <unistd.h>

#include <bit>
#include <cstdint>
#include <span>

#include "common/process_stats.h"

namespace bulkhead::zygote {
namespace {

// A segment that is writable in the file has been relocated, even if it is read-only by now. Dropping it
// would undo that. The same goes for a page that a segment shares with its neighbour.
int release_segments(dl_phdr_info* library, std::size_t /*size*/, void* /*context*/) {
  const std::uintptr_t page = ::getpagesize();
  for (const ElfW(Phdr) & segment : std::span(library->dlpi_phdr, library->dlpi_phnum)) {
    if (segment.p_type != PT_LOAD || (segment.p_flags & PF_W) != 0) continue;
    const std::uintptr_t address = library->dlpi_addr + segment.p_vaddr;
    const std::uintptr_t start = (address + page - 1) / page * page;
    const std::uintptr_t end = (address + segment.p_filesz) / page * page;
    if (start < end) ::madvise(std::bit_cast<void*>(start), end - start, MADV_DONTNEED);
  }
  return 0;
}

}  // namespace

void release_start_up_pages() {
  // A debugger's breakpoints are changes to these pages, and would be lost.
  if (!is_being_traced()) ::dl_iterate_phdr(release_segments, nullptr);
}

}  // namespace bulkhead::zygote
