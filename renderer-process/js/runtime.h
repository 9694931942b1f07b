// The JavaScript engine of one thread: its heap, its collector, and its ties to that thread's event loop.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <string_view>

#include "common/result.h"
#include "renderer-process/js/value.h"

namespace bulkhead::loop {
class Inbox;
class TaskGroup;
}  // namespace bulkhead::loop

namespace bulkhead::js {

// Every thread that runs script needs a stack of this size. Scripts may use half of it.
inline constexpr std::size_t kThreadStackBytes = std::size_t{2} << 20;

// Stops a Runtime's scripts for good, even in an endless loop. Any thread, at any time.
class Terminator;
void terminate(Terminator& terminator);
void set_paused(Terminator& terminator, bool is_paused);  // While it is, a script blocks its thread.
std::shared_ptr<Terminator> make_terminator();

struct MemoryUsage {
  std::size_t script_heap_bytes = 0;  // The engine's objects.
  std::size_t buffer_bytes =
      0;  // What those hold outside its heap: ArrayBuffers, long strings, elements, bytecode.
  std::size_t cell_bytes = 0;          // Nodes and other cells themselves.
  std::size_t cell_outside_bytes = 0;  // See Cell::set_outside_bytes().
};

class Runtime {
 public:
  // The first one initialises the engine, and must outlive the others. It starts no thread, so that the
  // zygote can make it once for all renderers.
  static Result<std::unique_ptr<Runtime>> create();
  static Runtime& current();

  Runtime(const Runtime&) = delete;
  ~Runtime();

  // From here on promises have a queue, and the engine may start helper threads. `tasks` is for work that
  // belongs to no one realm.
  void attach(loop::TaskGroup& tasks, std::shared_ptr<loop::Inbox> inbox,
              std::shared_ptr<Terminator> terminator);

  // Runs what most pages need of the engine, so that renderers forked afterwards share the result. A thread
  // with windows must have done this.
  void warm_up();

  // Lets Atomics.wait() block this thread, as a worker's may be. Termination still wakes it.
  void allow_blocking();

  // If so, a helper thread may be compiling a module, which no task or Activity shows.
  bool has_used_web_assembly() const;

  // These count garbage that is yet to be collected.
  std::size_t heap_bytes() const;
  std::size_t cell_bytes() const;
  MemoryUsage memory_usage();

  // Called after each collection.
  void on_collection(std::function<void()> callback);

  void collect_garbage();

  // Only if cells have grown enough since the last collection. For the end of each task.
  void collect_garbage_if_due();

  // Collects, drops compiled code and caches, and gives freed memory back to the system.
  void shed();

  struct State;
  State& state() { return *state_; }

 private:
  Runtime();

  std::unique_ptr<State> state_;
};

// Runs `steps`, which call into script, in the current realm. It reports their exception, and holds a
// microtask checkpoint if that leaves the script stack empty. False if they threw or could not run.
// https://html.spec.whatwg.org/multipage/webappapis.html#clean-up-after-running-script
bool run_script(const std::function<void()>& steps);

bool is_running_script();

// Only the reporting, for steps that are not themselves a script.
bool report_exceptions(const std::function<void()>& steps);

// The steps run in the current realm. `kind` is what `explain` calls the microtask, and must be a literal.
void queue_microtask(std::string_view kind, std::function<void()> steps);
void queue_next_tick(std::function<void()> steps);

// The next `await` then takes a microtask even if no other waits, so that can_run_script() is asked again.
void queue_next_await();

}  // namespace bulkhead::js
