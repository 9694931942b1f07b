#include "browser-process/tabs/script_messages.h"

#include "browser-process/tabs/tab.h"

namespace bulkhead {

Frame* frame_named_by(const SiteInstance& speaker, FrameId frame, const TabContext& context) {
  Frame* found = context.find_frame(frame);
  if (found == nullptr || found->group().get() == &speaker.group()) return found;
  speaker.renderer().kill("it named a frame of an unrelated tab");
  return nullptr;
}

void route_message(const MessageSource& source, const msg::PostMessage& post, TabContext& context) {
  RendererHost& sender = source.site_instance->renderer();
  const Frame* frame = frame_named_by(*source.site_instance, post.target, context);
  const DocumentHost* target = frame != nullptr ? frame->document() : nullptr;
  if (target == nullptr || (post.target_origin && *post.target_origin != target->origin())) {
    return PipeTable::drop(sender, post.message);
  }
  context.renderers.pipes().relay(
      sender, target->renderer(),
      msg::DeliverMessage{target->id(), source.frame, source.origin, post.message}, post.message);
}

void route_message(const MessageSource& source, const msg::Broadcast& broadcast, TabContext& context) {
  const BrowserContextId own_context = source.site_instance->renderer().lock()->browser_context;
  for (const auto& [id, frame] : context.frames) {
    if (frame->tab().settings().browser_context != own_context) continue;
    const DocumentHost* target = frame->document();
    if (target == nullptr || target->id() == broadcast.document) continue;
    if (target->origin() != source.origin || target->top_level_site() != source.top_level_site) continue;
    target->renderer().relay(msg::DeliverBroadcast{target->id(), broadcast.channel, broadcast.bytes},
                             broadcast.bytes.size());
  }
}

}  // namespace bulkhead
