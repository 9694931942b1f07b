#include "browser-process/tabs/message_router.h"

#include "browser-process/tabs/tab.h"

namespace bulkhead {

void MessageRouter::route(const MessageSource& source, const msg::PostMessage& post) {
  RendererHost& sender = source.site_instance->renderer();
  const Frame* frame = frames_.find_for(*source.site_instance, post.target);
  const DocumentHost* target = frame != nullptr ? frame->document() : nullptr;
  if (target == nullptr || (post.target_origin && *post.target_origin != target->origin())) {
    return PipeTable::drop(sender, post.message);
  }
  pipes_.relay(sender, target->renderer(),
               msg::DeliverMessage{target->id(), source.frame, source.origin, post.message}, post.message);
}

void MessageRouter::route(const MessageSource& source, const msg::Broadcast& broadcast) const {
  const BrowserContextId own_context = source.site_instance->renderer().lock()->browser_context;
  for (const Frame* frame : frames_.all()) {
    if (frame->tab().settings().browser_context != own_context) continue;
    const DocumentHost* target = frame->document();
    if (target == nullptr || target->id() == broadcast.document) continue;
    if (target->origin() != source.origin || target->top_level_site() != source.top_level_site) continue;
    target->renderer().relay(msg::DeliverBroadcast{target->id(), broadcast.channel, broadcast.bytes},
                             broadcast.bytes.size());
  }
}

}  // namespace bulkhead
