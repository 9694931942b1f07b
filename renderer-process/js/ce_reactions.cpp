#include "renderer-process/js/ce_reactions.h"

#include <memory>
#include <vector>

#include "renderer-process/js/runtime.h"

namespace bulkhead::js {
namespace {

struct Waiting {
  Root<Cell> element;
  ReactionRunner run;
};

using Queue = std::vector<Waiting>;

thread_local Queue scoped_queue;

// Its microtask owns it, so it is gone if that microtask has run or was dropped.
thread_local std::weak_ptr<Queue> backup_queue;

// The queue may grow meanwhile.
void run_from(const Queue& queue, std::size_t first) {
  for (std::size_t at = first; at < queue.size(); ++at) {
    // NOLINTNEXTLINE(performance-unnecessary-copy-initialization): the queue may move its items.
    const Waiting next = queue[at];
    next.run(*next.element);
  }
}

}  // namespace

void enqueue_for_reactions(Cell& element, ReactionRunner run) {
  if (ReactionScope::open_scopes > 0) {
    scoped_queue.push_back({element, run});
    ReactionScope::queued = scoped_queue.size();
    return;
  }
  std::shared_ptr<Queue> queue = backup_queue.lock();
  if (!queue) {
    backup_queue = queue = std::make_shared<Queue>();
    queue_microtask("custom element reactions", [queue] {
      run_from(*queue, 0);
      backup_queue.reset();
    });
  }
  queue->push_back({element, run});
}

void ReactionScope::run_queue() const {
  run_from(scoped_queue, first_);
  scoped_queue.resize(first_);
  queued = first_;
}

}  // namespace bulkhead::js
