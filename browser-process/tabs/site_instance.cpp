#include "browser-process/tabs/site_instance.h"

namespace bulkhead {

Result<std::shared_ptr<SiteInstance>> BrowsingContextGroup::site_instance_for(const Site& site,
                                                                              RendererPool& renderers) {
  std::erase_if(instances_, [](const auto& entry) { return entry.second.expired(); });
  std::shared_ptr<SiteInstance> instance = instances_[site].lock();
  const RendererId group_process = instance ? instance->renderer().id() : RendererId{};

  Result<PlacedRenderer> placed = renderers.place({site, group_process});
  if (!placed) return placed.error();
  if (placed->renderer->id() != group_process) {
    instance = std::make_shared<SiteInstance>(std::move(*placed));
    instances_[site] = instance;
  }
  return instance;
}

}  // namespace bulkhead
