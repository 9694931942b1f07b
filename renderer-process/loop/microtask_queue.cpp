#include "renderer-process/loop/microtask_queue.h"

#include <utility>

#include "common/trace.h"

namespace bulkhead::loop {
namespace {

void drain(std::deque<MicrotaskQueue::Steps>& queue) {
  while (!queue.empty()) {
    const MicrotaskQueue::Steps steps = std::move(queue.front());
    queue.pop_front();
    const trace::Span span("microtask", "microtask");
    steps();
  }
}

}  // namespace

void MicrotaskQueue::checkpoint() {
  if (in_checkpoint_) return;
  in_checkpoint_ = true;
  while (!ticks_.empty() || !microtasks_.empty()) {
    drain(ticks_);
    drain(microtasks_);
  }
  for (const Steps& steps : std::exchange(after_checkpoint_, {})) {
    steps();
  }
  in_checkpoint_ = false;
}

}  // namespace bulkhead::loop
