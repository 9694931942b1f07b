#include "browser-process/process/placement.h"

#include <algorithm>

namespace bulkhead {
namespace {

using Candidates = std::vector<LiveProcess>;

// The oldest wins a tie. Zero, which asks for a new process, if there are no candidates.
RendererId least_loaded(const Candidates& candidates) {
  const auto best = std::ranges::min_element(candidates, {}, &LiveProcess::documents);
  return best != candidates.end() ? best->id : RendererId{};
}

template <typename Predicate>
Candidates those_of(std::span<const LiveProcess> processes, Predicate is_wanted) {
  Candidates wanted;
  std::ranges::copy_if(processes, std::back_inserter(wanted), is_wanted);
  return wanted;
}

}  // namespace

ProcessLock ProcessLock::under(ProcessModel model, const Principal& principal) {
  if (model == ProcessModel::tab || model == ProcessModel::shared) return {principal, Scope::any};
  const bool has_origin = principal.site != Site::for_error_pages() && !principal.origin.is_opaque();
  return {principal, model == ProcessModel::origin && has_origin ? Scope::origin : Scope::site};
}

bool ProcessLock::admits(const Principal& principal) const {
  if (scope == Scope::any) return true;
  // Local files are one site, but a renderer that one of them had taken over could read the others in frames.
  if (first.origin.file != principal.origin.file) return false;
  return first.site == principal.site && (scope == Scope::site || first.origin == principal.origin);
}

std::string ProcessLock::serialize() const {
  if (scope == Scope::any) return "any";
  return scope == Scope::origin && first.origin.file.empty() ? first.origin.serialize()
                                                             : first.site.serialize();
}

Placement choose_process(const PlacementRequest& request, std::span<const LiveProcess> processes,
                         const PlacementPolicy& policy) {
  using enum PlacementReason;
  const Principal& principal = request.principal;
  const bool isolates = ProcessLock::under(policy.model, principal).scope != ProcessLock::Scope::any;

  // This is the rule that keeps sites apart. A hung process would hang the newcomer too.
  const Candidates hosts = those_of(processes, [&](const LiveProcess& each) {
    return each.lock.admits(principal) && each.lock.browser_context == request.browser_context &&
           !each.is_hung;
  });
  const Candidates of_site =
      those_of(hosts, [&](const LiveProcess& each) { return each.lock.first.site == principal.site; });
  const Candidates of_group = those_of(hosts, [&](const LiveProcess& each) {
    return std::ranges::count(request.group_processes, each.id) > 0;
  });

  // Documents that can reach each other must be able to do so synchronously.
  if (!of_group.empty()) return {of_group.front().id, isolates ? same_site_instance : same_group};

  if (policy.model == ProcessModel::shared) return {least_loaded(hosts), one_for_all};
  if (isolates && principal.site == Site::for_error_pages()) return {least_loaded(hosts), error_page};
  if (policy.model == ProcessModel::site) return {least_loaded(hosts), process_per_site};
  if (request.is_subframe && !of_site.empty()) return {least_loaded(of_site), subframe_reuse};
  if (policy.processes_per_site && of_site.size() >= *policy.processes_per_site) {
    return {least_loaded(of_site), shared_at_site_cap};
  }
  if (request.is_memory_short && !of_site.empty()) return {least_loaded(of_site), shared_for_memory};
  if (processes.size() + request.unlisted_processes < policy.process_limit) return {{}, under_limit};
  if (policy.over_limit == OverLimit::discard) return {{}, discards_at_limit};
  if (!of_site.empty()) return {least_loaded(of_site), shared_at_limit};
  if (!hosts.empty()) return {least_loaded(hosts), mixed_at_limit};
  return {{}, over_limit};
}

std::string_view describe(PlacementReason reason) {
  switch (reason) {
    case PlacementReason::same_site_instance:
      return "stayed in its site's process";
    case PlacementReason::same_group:
      return "stayed in its tab's process";
    case PlacementReason::subframe_reuse:
      return "a frame joins any process of its site";
    case PlacementReason::under_limit:
      return "new process, under the limit";
    case PlacementReason::shared_at_limit:
      return "joined its site's process, at the limit";
    case PlacementReason::shared_at_site_cap:
      return "joined its site's process, as the site has all that it may";
    case PlacementReason::shared_for_memory:
      return "joined its site's process, as memory is short";
    case PlacementReason::mixed_at_limit:
      return "joined another site's process, at the limit";
    case PlacementReason::discards_at_limit:
      return "new process at the limit, for which hidden tabs are discarded";
    case PlacementReason::over_limit:
      return "new process over the limit, as sites never share";
    case PlacementReason::process_per_site:
      return "one process per site";
    case PlacementReason::one_for_all:
      return "one process for everything";
    case PlacementReason::error_page:
      return "error pages share one process";
  }
  return {};
}

}  // namespace bulkhead
