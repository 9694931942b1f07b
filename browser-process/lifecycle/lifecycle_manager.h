// Holds the memory budget and the process limit. A monitor measures, lifecycle_policy.h chooses, and this
// class gathers the facts for one and takes the steps of the other. It belongs to the ui thread. Without a
// budget it measures nothing.
#pragma once

#include <map>
#include <optional>
#include <set>

#include "browser-process/lifecycle/lifecycle_policy.h"
#include "browser-process/lifecycle/memory_monitor.h"
#include "browser-process/process/renderer_pool.h"
#include "browser-process/tabs/tab_list.h"
#include "common/task_scope.h"

namespace bulkhead {

class LifecycleManager {
 public:
  LifecycleManager(UiThread& ui, RendererPool& renderers, TabList& tabs,
                   const ObserverList<TabEvent>& events);

  // Call it at the start, and whenever the pool's options have changed.
  Status apply_options();

  // `memory` has each process's PSS.
  std::vector<DiscardCandidate> discard_order(const MemorySample& memory) const;

 private:
  // What a hidden tab held when it was last told to shed.
  struct Shedding {
    TimePoint last_shown;
    std::uint64_t kib;
  };

  std::vector<TabFacts> facts_of_tabs(const MemorySample& memory, TabId spared = {}) const;
  MemoryFacts gather_facts(const MemorySample& memory) const;
  void request_sample(bool is_urgent);
  void hold_budget(MemorySample memory);
  void take(const LifecycleStep& step, MemorySample& memory);
  void ask_to_shed(RendererId id);
  void hold_process_limit(TabId spared);

  RendererPool& renderers_;
  TabList& tabs_;
  const ObserverList<TabEvent>& events_;

  MemorySample last_sample_;
  std::map<TabId, Shedding> sheddings_;
  std::map<RendererId, Subscription> unanswered_sheddings_;
  std::set<RendererId> collecting_;  // They held a tab that has been discarded, and hold others still.
  TimePoint shedding_deadline_;
  TimePoint last_change_;
  bool has_given_up_ = false;

  Subscription commits_;
  Subscription process_changes_;
  TaskScope tasks_;
  std::optional<MemoryMonitor> monitor_;
};

}  // namespace bulkhead
