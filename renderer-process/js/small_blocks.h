// Memory for cells, and for the short arrays and strings that they own. Each thread has its own, and a block
// must be freed on the thread that asked for it.
//
// Blocks of one size share a page, with no header between them. A tree that is built in one go thus lies
// together in memory, which makes every later walk over it faster, and freeing it gives malloc whole pages.
#pragma once

#include <cstddef>

namespace bulkhead::js {

// Any size will do: a large block comes straight from malloc.
void* allocate_block(std::size_t bytes);
void free_block(void* block, std::size_t bytes);

// Frees the empty pages that are kept for the next block. A thread calls it before it ends.
void free_spare_slabs();

}  // namespace bulkhead::js
