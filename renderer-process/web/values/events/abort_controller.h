// https://dom.spec.whatwg.org/#interface-abortcontroller
#pragma once

#include "renderer-process/dom/abort_signal.h"

namespace bulkhead::web {

class AbortController : public js::Cell {
 public:
  BULKHEAD_INTERFACE("AbortController", nullptr)

  explicit AbortController(dom::AbortSignal& signal) : signal_(signal) {}

  void trace(js::Tracer& tracer) const override { tracer(&signal_); }
  dom::AbortSignal& signal() const { return signal_; }

 private:
  dom::AbortSignal& signal_;
};

}  // namespace bulkhead::web
