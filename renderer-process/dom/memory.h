// How much memory the DOM of this renderer takes up. Main thread.
#pragma once

#include <cstddef>

namespace bulkhead::dom {

// The bytes of all nodes, connected or not, with their text, their attributes and the table of names. It
// leaves out the allocator's overhead, and what scripts add, such as wrappers and listeners.
std::size_t memory_in_use();

// For the memory that is counted above.
void* allocate_counted(std::size_t bytes);
void free_counted(void* block, std::size_t bytes);

}  // namespace bulkhead::dom
