#include "renderer-process/js/small_blocks.h"

#include <sys/mman.h>

#include <array>
#include <cstdint>
#include <cstdlib>
#include <new>
#include <utility>

#include "common/sanitizers.h"

namespace bulkhead::js {
namespace {

constexpr std::size_t kSizeStep = 8;             // A type that needs more alignment has a size that gives it.
constexpr std::size_t kLargestSmallBlock = 256;  // Nearly every node and event is smaller.
constexpr std::size_t kSlabAlignment = 4096;
// What is left out is room for malloc's own header, so that the next slab can follow with no gap.
constexpr std::size_t kSlabBytes = kSlabAlignment - alignof(std::max_align_t);

struct FreeBlock {
  FreeBlock* next;
};

// The head of a page of blocks. The slabs of one size that have room form a list.
struct alignas(std::max_align_t) Slab {
  static Slab& holding(void* block) {
    return *reinterpret_cast<Slab*>(reinterpret_cast<std::uintptr_t>(block) & ~(kSlabAlignment - 1));
  }

  bool is_full(std::size_t block_bytes) const {
    return freed == nullptr && untouched_from + block_bytes > kSlabBytes;
  }

  void* take(std::size_t block_bytes) {
    ++blocks_in_use;
    if (freed != nullptr) return std::exchange(freed, freed->next);
    return reinterpret_cast<char*>(this) + std::exchange(untouched_from, untouched_from + block_bytes);
  }

  void join(Slab*& list) {
    next = std::exchange(list, this);
    referrer = &list;
    if (next != nullptr) next->referrer = &next;
  }

  void leave_list() const {
    *referrer = next;
    if (next != nullptr) next->referrer = referrer;
  }

  Slab* next = nullptr;
  Slab** referrer = nullptr;  // The list's head, or the `next` of the slab before.
  FreeBlock* freed = nullptr;
  std::uint32_t untouched_from = sizeof(Slab);
  std::uint32_t blocks_in_use = 0;
};

constinit thread_local std::array<Slab*, kLargestSmallBlock / kSizeStep> slabs_with_room{};

// A sanitizer finds a use after free only in memory that it handed out itself.
bool is_small(std::size_t bytes) {
  return !kHasSanitizer && bytes != 0 && bytes <= kLargestSmallBlock;
}

std::size_t rounded_up(std::size_t bytes) {
  return (bytes + kSizeStep - 1) / kSizeStep * kSizeStep;
}

Slab*& list_for(std::size_t block_bytes) {
  return slabs_with_room[block_bytes / kSizeStep - 1];
}

// Slabs that climb through memory mean that a large tree is growing into fresh pages. The kernel provides a
// run of pages in little more than half the time that it takes to fault them in one by one.
void prepare_pages_from(void* slab) {
  constexpr std::size_t kRunBytes = 64 << 10;
  constinit static thread_local std::uintptr_t last_run = 0;
  constinit static thread_local unsigned runs_climbed = 0;
  const std::uintptr_t run = reinterpret_cast<std::uintptr_t>(slab) / kRunBytes;
  if (run == last_run) return;
  runs_climbed = std::exchange(last_run, run) + 1 == run ? runs_climbed + 1 : 0;
  // It is only advice, which fails harmlessly at the heap's end and before Linux 5.14.
  if (runs_climbed > 2) ::madvise(slab, kRunBytes, MADV_POPULATE_WRITE);
}

void add_slab(Slab*& list) {
  void* memory = nullptr;
  if (::posix_memalign(&memory, kSlabAlignment, kSlabBytes) != 0) throw std::bad_alloc();
  prepare_pages_from(memory);
  (new (memory) Slab())->join(list);
}

void remove_slab(Slab& slab) {
  slab.leave_list();
  std::free(&slab);
}

}  // namespace

void* allocate_block(std::size_t bytes) {
  if (!is_small(bytes)) return ::operator new(bytes);
  bytes = rounded_up(bytes);
  Slab*& list = list_for(bytes);
  if (list == nullptr) add_slab(list);
  Slab& slab = *list;
  void* block = slab.take(bytes);
  if (slab.is_full(bytes)) slab.leave_list();
  return block;
}

void free_block(void* block, std::size_t bytes) {
  if (!is_small(bytes)) return ::operator delete(block);
  bytes = rounded_up(bytes);
  Slab*& list = list_for(bytes);
  Slab& slab = Slab::holding(block);
  if (slab.is_full(bytes)) slab.join(list);
  slab.freed = new (block) FreeBlock{slab.freed};
  // The only slab with room stays, or a block that comes and goes would cost a page each time.
  const bool is_only_one = list == &slab && slab.next == nullptr;
  if (--slab.blocks_in_use == 0 && !is_only_one) remove_slab(slab);
}

void free_spare_slabs() {
  for (Slab* slab : slabs_with_room) {
    while (slab != nullptr) {
      Slab& current = *std::exchange(slab, slab->next);
      if (current.blocks_in_use == 0) remove_slab(current);
    }
  }
}

}  // namespace bulkhead::js
