#include "browser-process/process/placement.h"

#include <algorithm>

namespace bulkhead {
namespace {

// This is the rule that keeps sites apart. A hung process would hang the newcomer too.
bool can_host(const LiveProcess& process, const Site& site) {
  return process.lock == site && !process.is_hung;
}

// The first of them on a tie; none if no process can host the site.
RendererId least_loaded_host(std::span<const LiveProcess> processes, const Site& site) {
  const LiveProcess* best = nullptr;
  for (const LiveProcess& process : processes) {
    if (can_host(process, site) && (best == nullptr || process.documents < best->documents)) best = &process;
  }
  return best != nullptr ? best->id : RendererId{};
}

}  // namespace

Placement choose_process(const PlacementRequest& request, std::span<const LiveProcess> processes,
                         const PlacementPolicy& policy) {
  const RendererId sibling = least_loaded_host(processes, request.site);
  if (request.site == Site::for_error_pages()) return {sibling, PlacementReason::error_page};

  // Documents of one site that can reach each other must be able to do so synchronously.
  const auto in_group = std::ranges::find(processes, request.group_process, &LiveProcess::id);
  if (in_group != processes.end() && can_host(*in_group, request.site)) {
    return {in_group->id, PlacementReason::same_site_instance};
  }

  if (policy.model == ProcessModel::site) return {sibling, PlacementReason::process_per_site};
  if (processes.size() < policy.process_limit) return {{}, PlacementReason::under_limit};
  if (sibling) return {sibling, PlacementReason::shared_at_limit};
  return {{}, PlacementReason::over_limit};
}

std::string_view describe(PlacementReason reason) {
  switch (reason) {
    case PlacementReason::same_site_instance:
      return "stayed in its site's process";
    case PlacementReason::under_limit:
      return "new process, under the limit";
    case PlacementReason::shared_at_limit:
      return "joined its site's process, at the limit";
    case PlacementReason::over_limit:
      return "new process over the limit, as sites never share";
    case PlacementReason::process_per_site:
      return "one process per site";
    case PlacementReason::error_page:
      return "error pages share one process";
  }
  return {};
}

}  // namespace bulkhead
