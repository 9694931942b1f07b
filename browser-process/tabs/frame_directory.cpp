#include "browser-process/tabs/frame_directory.h"

#include "browser-process/tabs/frame_tree.h"

namespace bulkhead {

std::shared_ptr<BrowsingContextGroup> FrameDirectory::new_group() {
  return std::make_shared<BrowsingContextGroup>(group_ids_.next());
}

Frame* FrameDirectory::find(FrameId id) const {
  const auto found = frames_.find(id);
  return found != frames_.end() ? found->second : nullptr;
}

Frame* FrameDirectory::find_for(const SiteInstance& sender, FrameId id) const {
  Frame* frame = find(id);
  if (frame == nullptr || frame->group().get() == &sender.group()) return frame;
  sender.renderer().kill("it named a frame of an unrelated tab");
  return nullptr;
}

}  // namespace bulkhead
