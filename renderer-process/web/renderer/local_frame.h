// A frame whose document is in this renderer. A navigation replaces it. It belongs to the main thread.
#pragma once

#include "renderer-process/web/renderer/queries.h"
#include "renderer-process/web/window/window.h"

namespace bulkhead::web {

class LocalFrame {
 public:
  // Starts to load the document.
  LocalFrame(Agent& agent, const Environment& environment, const msg::DocumentContent& content,
             Window::Settings settings);
  LocalFrame(const LocalFrame&) = delete;
  ~LocalFrame();

  FrameScope& scope() const { return *scope_; }
  Window* window() const { return js::as<Window>(scope_.get()); }
  Queries& queries() { return queries_; }

 private:
  js::Root<FrameScope> scope_;
  Queries queries_;
};

}  // namespace bulkhead::web
