// Decides who gets a script's message, and says who sent it. For the ui thread.
#pragma once

#include <memory>

#include "browser-process/tabs/site_instance.h"

namespace bulkhead {

struct TabContext;

// The browser's own knowledge of a sending document. Nothing in it is the renderer's claim.
struct MessageSource {
  std::shared_ptr<SiteInstance> site_instance;
  FrameId frame;
  Origin origin;
  Site top_level_site;
};

// The frame that a renderer has named. Null if it has gone, or if it is in another group: then the renderer
// is killed.
Frame* frame_named_by(const SiteInstance& speaker, FrameId frame, const TabContext& context);

void route_message(const MessageSource& source, const msg::PostMessage& post, TabContext& context);
void route_message(const MessageSource& source, const msg::Broadcast& broadcast, TabContext& context);

}  // namespace bulkhead
