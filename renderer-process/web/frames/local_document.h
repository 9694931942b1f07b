// A document in this renderer: its global, and the browser's questions about it. It belongs to the main
// thread.
#pragma once

#include <memory>

#include "renderer-process/web/frames/queries.h"

namespace bulkhead::web {

class Frame;
class FrameRegistry;
class Window;

class LocalDocument {
 public:
  // Makes the global, with nothing in it yet.
  LocalDocument(Agent& agent, FrameRegistry& frames, Frame& frame, const msg::CommitNavigation& commit,
                DocumentId token);
  LocalDocument(const LocalDocument&) = delete;

  FrameScope& scope() const { return *scope_; }
  Window* window() const;  // Null for a script file under another host's loop.
  Queries& queries() { return queries_; }

  void fire_unload_events();

  // Stops it now, and frees it between tasks, since one of its own scripts may be running.
  static void end(std::unique_ptr<LocalDocument> document);

 private:
  js::Root<FrameScope> scope_;
  Queries queries_;
};

}  // namespace bulkhead::web
