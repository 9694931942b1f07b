// The inside of a Runtime, shared by the files that implement it.
#pragma once

#include <js/Promise.h>

#include <atomic>
#include <mutex>

#include "renderer-process/js/cell_heap.h"
#include "renderer-process/js/engine.h"
#include "renderer-process/js/runtime.h"
#include "renderer-process/loop/io_pump.h"
#include "renderer-process/loop/task_group.h"

namespace bulkhead::js {

class Terminator {
 public:
  // For the Runtime's own thread. It blocks while scripts are paused.
  bool allows_script() const {
    if (paused) paused.wait(true);
    return !requested;
  }

  std::atomic<bool> requested = false;
  std::atomic<bool> paused = false;
  std::mutex mutex;
  JSContext* context = nullptr;  // Guarded by `mutex`. Null while there is no Runtime.
};

// Lets the collector find this thread's Roots and Values.
struct RootRing {
  void trace(JSTracer* tracer) const {
    Engine::trace_roots(tracer);
    if (tracer->isMarkingTracer()) CellHeap::current().mark_roots(tracer);
  }
};

struct Runtime::State {
  CellHeap cells;
  loop::TaskGroup* tasks = nullptr;
  std::shared_ptr<loop::Inbox> inbox;
  std::shared_ptr<Terminator> terminator = make_terminator();
  JS::PersistentRooted<RootRing> roots;
  Value first_global;  // See neutral_global().
  Value memory_counters;
  std::function<void()> on_collection;
  int futile_collections = 0;  // In a row.
  int script_depth = 0;
  bool has_used_web_assembly = false;
  bool clears_kept_objects = false;

  // WebAssembly modules that helper threads have compiled.
  struct {
    std::mutex mutex;
    std::vector<JS::Dispatchable*> finished;
    bool closed = false;
  } compilations;
};

// Each of these connects one part of the engine to the current Runtime.
void install_job_hooks();
void install_module_hooks();
void install_dynamic_code_hook();

void deliver_compilations(JS::Dispatchable::MaybeShuttingDown shutting_down);

// The engine's background work, on threads that start when first needed.
void install_helper_threads();
void allow_helper_threads();

}  // namespace bulkhead::js
