// Fires `unhandledrejection` and `rejectionhandled` for one global. It is part of that global's cell.
// https://html.spec.whatwg.org/multipage/webappapis.html#unhandled-promise-rejections
#pragma once

#include <vector>

#include "renderer-process/js/built_ins.h"
#include "renderer-process/js/cell.h"
#include "renderer-process/js/promise.h"

namespace bulkhead::web {

class GlobalScope;

class RejectionTracker {
 public:
  explicit RejectionTracker(GlobalScope& scope) : scope_(scope) {}

  void trace(js::Tracer& tracer) const { tracer(reported_.storage()); }

  void rejected(const js::Promise& promise);
  void handled(const js::Promise& promise);

 private:
  void queue_notification();
  void notify(const js::Promise& promise);
  bool fire(const char* type, bool cancelable, const js::Promise& promise);

  GlobalScope& scope_;
  std::vector<js::Promise> since_last_checkpoint_;
  js::WeakSet reported_;
};

}  // namespace bulkhead::web
