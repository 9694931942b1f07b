// Finds the line at which a microtask enters script, for `explain`.
//
// The engine does not say which function a promise job will call, or which `await` it will resume, so this
// asks its Debugger API. Scripts run slower while one exists. It belongs to its Runtime's thread.
#pragma once

#include <functional>
#include <string>

#include "renderer-process/js/value.h"
#include "renderer-process/loop/task.h"

namespace bulkhead::js {

struct ScriptEntry {
  std::string function;  // Empty if it has no name.
  loop::SourceLine line;
  bool is_resumption = false;  // After an `await`.
};

class EntryProbe {
 public:
  // Watches the realms that this thread has now.
  EntryProbe();
  EntryProbe(const EntryProbe&) = delete;
  ~EntryProbe();

  // Calls `run`. If that enters script, `on_entry` is called just before the first line runs.
  void watch(const std::function<void()>& run, std::function<void(const ScriptEntry&)> on_entry);

 private:
  void set_hook(const Value& hook);

  Value debugger_;
  Value hook_;
  std::function<void(const ScriptEntry&)> on_entry_;
};

}  // namespace bulkhead::js
