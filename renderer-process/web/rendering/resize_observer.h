// https://drafts.csswg.org/resize-observer/
#pragma once

#include <vector>

#include "renderer-process/web/scope/global_scope.h"

namespace bulkhead::web {

class ResizeObserver;

// Those of a window that are observing something, in the order in which they began. It is part of that
// window.
class ResizeObservers final : public ScopePart {
 public:
  BULKHEAD_INTERFACE("ResizeObservers", nullptr)
  using ScopePart::ScopePart;

  void trace(js::Tracer& tracer) const override;

  void add(ResizeObserver& observer);

  // Lays out and calls back, over and again, each time only for deeper elements than before.
  void deliver();

 private:
  std::vector<ResizeObserver*> observers_;
};

}  // namespace bulkhead::web
