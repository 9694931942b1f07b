#include "renderer-process/dom/memory.h"

#include <new>

#include "renderer-process/dom/name.h"
#include "renderer-process/dom/node.h"
#include "renderer-process/js/small_blocks.h"

namespace bulkhead::dom {
namespace {

std::size_t counted_bytes = 0;

}  // namespace

std::size_t memory_in_use() {
  return counted_bytes + Name::table_bytes();
}

void* Node::operator new(std::size_t bytes) {
  counted_bytes += bytes;
  return Cell::operator new(bytes);
}

void Node::operator delete(void* block, std::size_t bytes) {
  counted_bytes -= bytes;
  Cell::operator delete(block, bytes);
}

void* allocate_counted(std::size_t bytes) {
  void* block = js::allocate_block(bytes);
  counted_bytes += bytes;
  return block;
}

void free_counted(void* block, std::size_t bytes) {
  counted_bytes -= bytes;
  js::free_block(block, bytes);
}

}  // namespace bulkhead::dom
