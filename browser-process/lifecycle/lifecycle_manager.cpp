#include "browser-process/lifecycle/lifecycle_manager.h"

#include <unistd.h>

#include <algorithm>
#include <numeric>

#include "common/log.h"
#include "common/memory_sizes.h"

namespace bulkhead {
namespace {

// A renderer that has not shed by then is busy, and is not waited for.
constexpr auto kLongestShedding = std::chrono::milliseconds(500);

// For this long after memory has grown, it is measured often.
constexpr Duration kAlertAfterChange = std::chrono::milliseconds(500);
constexpr Duration kAlertWhileLoading = std::chrono::seconds(5);

// Less may be only a page's garbage, or its neighbour's.
constexpr std::uint64_t kNotableGrowthKib = 4096;

std::set<RendererHost*> processes_of(const Tab& tab) {
  std::set<RendererHost*> processes;
  for (const DocumentHost* document : tab.frames().documents()) {
    if (document->renderer().is_usable()) processes.insert(&document->renderer());
  }
  return processes;
}

// How many tabs use each process.
std::map<const RendererHost*, std::size_t> count_users(const TabList& tabs) {
  std::map<const RendererHost*, std::size_t> users;
  for (const auto& [id, tab] : tabs.all()) {
    for (const RendererHost* renderer : processes_of(tab)) {
      ++users[renderer];
    }
  }
  return users;
}

void discard_with_warning(Tab& tab, const std::string& reason) {
  if (tab.may_hold_unsaved_work())
    tab.report(event::Console{msg::ConsoleLevel::warn,
                              "this tab is being discarded, and any unsaved work in it is lost"});
  tab.discard(reason);
}

std::uint64_t total_of(const MemorySample& memory) {
  return std::accumulate(memory.begin(), memory.end(), std::uint64_t{0},
                         [](std::uint64_t sum, const auto& process) { return sum + process.second; });
}

std::uint64_t kib_of(const MemorySample& memory, const RendererHost& renderer) {
  const auto found = memory.find(renderer.pid());
  return found != memory.end() ? found->second : 0;
}

}  // namespace

LifecycleManager::LifecycleManager(UiThread& ui, RendererPool& renderers, TabList& tabs,
                                   const ObserverList<TabEvent>& events)
    : renderers_(renderers), tabs_(tabs), events_(events), tasks_(ui.io()) {
  commits_ = tabs.commits().add([this](TabId tab) {
    hold_process_limit(tab);
    last_change_ = SteadyClock().now();
    request_sample(true);
  });
  process_changes_ = renderers.on_change([this] { request_sample(true); });
}

Status LifecycleManager::apply_options() {
  hold_process_limit({});
  has_given_up_ = false;
  if (!renderers_.options().memory_budget_kib) {
    monitor_.reset();
    last_sample_.clear();
    renderers_.set_memory_is_short(false);
    return {};
  }
  try {
    if (!monitor_)
      monitor_.emplace(tasks_.bind([this](MemorySample memory) { hold_budget(std::move(memory)); }));
  } catch (const std::system_error& error) {
    return fail("cannot start a thread to watch the memory: {}", error.code().message());
  }
  request_sample(true);
  return {};
}

void LifecycleManager::request_sample(bool is_urgent) {
  if (!monitor_) return;
  std::vector<int> pids{::getpid(), renderers_.zygote().pid()};
  for (const auto& renderer : renderers_.renderers()) {
    if (renderer->is_usable()) pids.push_back(renderer->pid());
  }
  std::erase(pids, 0);
  monitor_->request_sample(std::move(pids), is_urgent);
}

std::vector<TabFacts> LifecycleManager::facts_of_tabs(const MemorySample& memory, TabId spared) const {
  const std::map<const RendererHost*, std::size_t> users = count_users(tabs_);
  const TimePoint now = SteadyClock().now();
  std::vector<TabFacts> all;
  for (const auto& [id, tab] : tabs_.all()) {
    const std::set<RendererHost*> processes = processes_of(tab);
    if (processes.empty()) continue;
    TabFacts& facts =
        all.emplace_back(TabFacts{.id = id,
                                  .is_protected = tab.is_visible() || tab.is_pinned() || id == spared,
                                  .may_hold_unsaved_work = tab.may_hold_unsaved_work(),
                                  .hidden_for = now - tab.last_shown()});
    bool has_own_processes = true;
    for (const RendererHost* renderer : processes) {
      facts.frees_kib += kib_of(memory, *renderer) / users.at(renderer);
      has_own_processes &= users.at(renderer) == 1;
    }
    const auto shedding = sheddings_.find(id);
    facts.has_shed = shedding != sheddings_.end() && shedding->second.last_shown == tab.last_shown();
    facts.is_growing = facts.has_shed && has_own_processes && tab.state() == TabState::ready &&
                       facts.frees_kib > shedding->second.kib + kNotableGrowthKib;
  }
  return all;
}

MemoryFacts LifecycleManager::gather_facts(const MemorySample& memory) const {
  MemoryFacts facts{.budget_kib = *renderers_.options().memory_budget_kib,
                    .used_kib = total_of(memory),
                    .is_economizing = renderers_.is_memory_short(),
                    .awaits_shedding = !unanswered_sheddings_.empty(),
                    .tabs = facts_of_tabs(memory)};
  // A page that is loading is expected to become as large as the median of the others.
  std::vector<std::uint64_t> loaded;
  std::vector<std::uint64_t> loading;
  for (const TabFacts& tab : facts.tabs) {
    (tabs_.find(tab.id)->state() == TabState::loading ? loading : loaded).push_back(tab.frees_kib);
  }
  std::ranges::sort(loaded);
  const std::uint64_t usual = loaded.empty() ? 0 : loaded[(loaded.size() - 1) / 2];
  if (!loading.empty()) facts.expected_kib = usual - std::min(usual, std::ranges::min(loading));
  return facts;
}

void LifecycleManager::hold_budget(MemorySample memory) {
  if (!monitor_) return;
  // A process that has been let go since it was measured is about to give everything back.
  std::set<int> live{::getpid(), renderers_.zygote().pid()};
  for (const auto& [renderer, users] : count_users(tabs_)) {
    live.insert(renderer->pid());
  }
  for (const auto& renderer : renderers_.renderers()) {
    if (!renderer->lock()) live.insert(renderer->pid());
  }
  std::erase_if(memory, [&](const auto& process) { return !live.contains(process.first); });
  std::erase_if(sheddings_, [&](const auto& shedding) { return tabs_.find(shedding.first) == nullptr; });
  if (SteadyClock().now() > shedding_deadline_) unanswered_sheddings_.clear();

  const std::uint64_t before = total_of(last_sample_);
  const std::uint64_t used = total_of(memory);
  last_sample_ = memory;
  // A discarded tab's share of a process that lives on is free only once that process has collected it.
  const bool awaits_collection = std::ranges::any_of(
      unanswered_sheddings_, [&](const auto& unanswered) { return collecting_.contains(unanswered.first); });
  if (!awaits_collection) collecting_.clear();
  for (bool is_done = awaits_collection; !is_done;) {
    const LifecycleStep step = choose_step(gather_facts(memory));
    take(step, memory);
    is_done = step.kind == LifecycleStep::Kind::none || step.kind == LifecycleStep::Kind::give_up;
  }

  const auto is_loading = [](const auto& tab) { return tab.second.state() == TabState::loading; };
  const std::uint64_t budget = *renderers_.options().memory_budget_kib;
  const bool is_changing = used > before + budget / 500 || !unanswered_sheddings_.empty();
  if (is_changing) last_change_ = SteadyClock().now();
  // A page that is loading may be only waiting for its server, and may do so for ever.
  const Duration alertness =
      std::ranges::any_of(tabs_.all(), is_loading) ? kAlertWhileLoading : kAlertAfterChange;
  request_sample(SteadyClock().now() < last_change_ + alertness);
  if (used <= budget) has_given_up_ = false;
}

void LifecycleManager::take(const LifecycleStep& step, MemorySample& memory) {
  using enum LifecycleStep::Kind;
  if (step.kind == relax || step.kind == economize) renderers_.set_memory_is_short(step.kind == economize);
  if (step.kind == economize) log::info("no spares, and a site's tabs share a process, {}", step.reason);
  if (step.kind == give_up && !std::exchange(has_given_up_, true)) {
    events_.notify(
        {{},
         event::Notice{fmt::format(
             "the browser and its visible and pinned tabs need {}, which is over the memory budget of {}",
             format_mebibytes(total_of(memory)),
             format_mebibytes(*renderers_.options().memory_budget_kib))}});
  }
  if (step.tabs.empty()) return;

  const std::vector<TabFacts> facts = facts_of_tabs(memory);
  const std::map<const RendererHost*, std::size_t> users = count_users(tabs_);
  for (const TabId id : step.tabs) {
    Tab& tab = *tabs_.find(id);
    if (step.kind == shed) {
      tab.narrate("ui", "has the tab shed what it can rebuild, " + step.reason);
      sheddings_[id] = {tab.last_shown(), std::ranges::find(facts, id, &TabFacts::id)->frees_kib};
    }
    for (RendererHost* renderer : processes_of(tab)) {
      if (step.kind == shed || step.kind == freeze) ask_to_shed(renderer->id());
      if (step.kind != discard) continue;
      memory[renderer->pid()] -= kib_of(memory, *renderer) / users.at(renderer);
      if (users.at(renderer) > 1) collecting_.insert(renderer->id());
    }
    if (step.kind == freeze) tab.freeze(step.reason);
    if (step.kind == discard) discard_with_warning(tab, step.reason);
  }
  for (const RendererId renderer : step.kind == discard ? collecting_ : std::set<RendererId>()) {
    ask_to_shed(renderer);
  }
}

void LifecycleManager::ask_to_shed(RendererId id) {
  for (const auto& [tab_id, tab] : tabs_.all()) {
    for (const DocumentHost* document : tab.frames().documents()) {
      if (document->renderer().id() != id) continue;
      shedding_deadline_ = SteadyClock().now() + kLongestShedding;
      unanswered_sheddings_[id] = document->ask(
          msg::ReviewMemory{.sheds = true},
          tasks_.bind([this, id](const Result<std::string>&) { unanswered_sheddings_.erase(id); }));
      return;
    }
  }
}

std::vector<DiscardCandidate> LifecycleManager::discard_order(const MemorySample& memory) const {
  return bulkhead::discard_order(facts_of_tabs(memory));
}

// Without a budget nothing is measured, so the tab that has been hidden longest goes first.
void LifecycleManager::hold_process_limit(TabId spared) {
  const PlacementPolicy& policy = renderers_.options().placement;
  if (policy.over_limit != OverLimit::discard) return;
  const std::vector<TabFacts> facts = facts_of_tabs(last_sample_, spared);
  std::set<RendererHost*> needed;
  for (const TabFacts& tab : facts) {
    if (tab.is_protected) needed.merge(processes_of(*tabs_.find(tab.id)));
  }
  for (const DiscardCandidate& candidate : bulkhead::discard_order(facts)) {
    if (count_users(tabs_).size() <= policy.process_limit) return;
    Tab& tab = *tabs_.find(candidate.tab);
    if (!std::ranges::includes(needed, processes_of(tab)))
      discard_with_warning(tab, "to hold the process limit");
  }
}

}  // namespace bulkhead
