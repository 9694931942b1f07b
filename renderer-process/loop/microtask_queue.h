// The microtasks of one event loop. It belongs to that loop's thread.
// https://html.spec.whatwg.org/multipage/webappapis.html#perform-a-microtask-checkpoint
#pragma once

#include <deque>
#include <functional>
#include <vector>

namespace bulkhead::loop {

class MicrotaskQueue {
 public:
  using Steps = std::function<void()>;

  void add(Steps microtask) { microtasks_.push_back(std::move(microtask)); }

  bool empty() const { return microtasks_.empty(); }

  // For process.nextTick: these run ahead of the microtasks, but never interrupt them.
  void add_tick(Steps tick) { ticks_.push_back(std::move(tick)); }

  // Runs once, when the next checkpoint has emptied the queue.
  void after_checkpoint(Steps steps) { after_checkpoint_.push_back(std::move(steps)); }

  // Runs until the queue is empty, additions included. Does nothing inside another checkpoint.
  void checkpoint();

 private:
  std::deque<Steps> microtasks_;
  std::deque<Steps> ticks_;
  std::vector<Steps> after_checkpoint_;
  bool in_checkpoint_ = false;
};

}  // namespace bulkhead::loop
