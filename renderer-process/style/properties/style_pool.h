// Keeps one copy of each distinct computed style, group of properties and set of custom properties, so that
// elements that look alike share them however they came by their values. For the main thread.
#pragma once

#include <memory>

#include "renderer-process/style/properties/computed_style.h"

namespace bulkhead::style {

class StylePool {
 public:
  StylePool();
  ~StylePool();

  StyleRef intern(ComputedStyle style);

  // Frees what only the pool refers to. intern() does so too, each time that the pool has doubled.
  void drop_unused();

  std::size_t bytes() const;

 private:
  struct Tables;

  std::unique_ptr<Tables> tables_;
  std::size_t next_sweep_ = 0;
};

}  // namespace bulkhead::style
