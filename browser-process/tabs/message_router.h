// Decides which documents get a script's postMessage() or broadcast, and stamps it with its sender's origin.
// It belongs to the ui thread.
#pragma once

#include <memory>

#include "browser-process/tabs/frame_directory.h"

namespace bulkhead {

// The browser's own knowledge of a sending document. Nothing in it is the renderer's claim.
struct MessageSource {
  std::shared_ptr<SiteInstance> site_instance;
  FrameId frame;
  Origin origin;
  Site top_level_site;
};

class MessageRouter {
 public:
  MessageRouter(const FrameDirectory& frames, PipeTable& pipes) : frames_(frames), pipes_(pipes) {}

  void route(const MessageSource& source, const msg::PostMessage& post);
  void route(const MessageSource& source, const msg::Broadcast& broadcast) const;

 private:
  const FrameDirectory& frames_;
  PipeTable& pipes_;
};

}  // namespace bulkhead
