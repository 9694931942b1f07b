#include "browser-process/tabs/site_instance.h"

#include "browser-process/tabs/frame_tree.h"

namespace bulkhead {

SiteInstance::SiteInstance(std::shared_ptr<BrowsingContextGroup> group, PlacedRenderer placed)
    : group_(std::move(group)), placed_(std::move(placed)) {
  for (const Frame* main_frame : group_->main_frames()) {
    for (const Frame* frame : main_frame->subtree()) {
      renderer().send(frame->description());
    }
  }
}

SiteInstance::~SiteInstance() {
  for (const Frame* main_frame : group_->main_frames()) {
    renderer().send(msg::DetachFrame{main_frame->id()});
  }
}

void BrowsingContextGroup::remove(Frame& main_frame) {
  std::erase(main_frames_, &main_frame);
  mirror(msg::DetachFrame{main_frame.id()});
}

Result<std::shared_ptr<SiteInstance>> BrowsingContextGroup::site_instance_for(PlacementRequest request,
                                                                              RendererPool& renderers) {
  std::erase_if(instances_, [](const auto& instance) { return instance.expired(); });
  for (const auto& instance : instances_) {
    request.group_processes.push_back(instance.lock()->renderer().id());
  }

  Result<PlacedRenderer> placed = renderers.place(request);
  if (!placed) return placed.error();
  for (const auto& instance : instances_) {
    if (&instance.lock()->renderer() == placed->renderer.get()) return instance.lock();
  }
  auto instance = std::make_shared<SiteInstance>(shared_from_this(), std::move(*placed));
  instances_.push_back(instance);
  return instance;
}

}  // namespace bulkhead
