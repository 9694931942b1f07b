// A shared library that is loaded when it is first needed, so that a process that never uses it pays nothing.
// Define one at namespace scope. Any thread.
#pragma once

#include "common/result.h"

namespace bulkhead {

class LazyLibrary {
 public:
  explicit LazyLibrary(const char* file_name);
  LazyLibrary(const LazyLibrary&) = delete;

  // For a process that is about to lose the right to open files.
  static void load_all();

  // Call it first, so that a library that cannot be loaded is an error rather than an abort.
  Status load() const;

  void* find(const char* symbol) const;

 private:
  const char* file_name_;
};

// The library's function `name`, with the type that its header declares.
#define BULKHEAD_FUNCTION_IN(library, name) reinterpret_cast<decltype(&(name))>((library).find(#name))

}  // namespace bulkhead
