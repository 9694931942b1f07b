// https://w3c.github.io/IntersectionObserver/. The implicit root is the viewport of the target's own
// document.
#pragma once

#include <vector>

#include "renderer-process/web/scope/global_scope.h"

namespace bulkhead::web {

class IntersectionObserver;

// Those of a window that are observing something. It is part of that window.
class IntersectionObservers final : public ScopePart {
 public:
  BULKHEAD_INTERFACE("IntersectionObservers", nullptr)
  using ScopePart::ScopePart;

  void trace(js::Tracer& tracer) const override;

  void add(IntersectionObserver& observer);

  // It runs no script: the callbacks come in a later task.
  void observe_all();

 private:
  std::vector<IntersectionObserver*> observers_;
};

}  // namespace bulkhead::web
