// When custom elements hear of what was done to them:
// https://html.spec.whatwg.org/multipage/custom-elements.html#custom-element-reactions-stack
//
// The binder opens a ReactionScope around every call from script, so no bound function has to be marked
// [CEReactions]. The standard's stack of queues is one list here, of which each scope owns the end. Each
// thread has its own.
#pragma once

#include <cstddef>

#include "renderer-process/js/cell.h"

namespace bulkhead::js {

// Runs the reactions that wait for `element`, and reports their exceptions.
using ReactionRunner = void (*)(Cell& element);

// Has `run` called when the innermost scope closes or, if none is open, in a microtask.
void enqueue_for_reactions(Cell& element, ReactionRunner run);

class ReactionScope {
 public:
  ReactionScope() : first_(queued) { ++open_scopes; }
  ReactionScope(const ReactionScope&) = delete;
  ~ReactionScope() {
    if (queued > first_) [[unlikely]] {
      run_queue();
    }
    --open_scopes;
  }

 private:
  friend void enqueue_for_reactions(Cell& element, ReactionRunner run);

  static inline constinit thread_local std::size_t queued = 0;
  static inline constinit thread_local std::size_t open_scopes = 0;

  void run_queue() const;

  std::size_t first_;
};

}  // namespace bulkhead::js
