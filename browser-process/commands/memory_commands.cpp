#include "browser-process/commands/memory_commands.h"

#include <algorithm>

#include "browser-process/commands/process_commands.h"
#include "browser-process/commands/tab_waits.h"
#include "browser-process/lifecycle/lifecycle_manager.h"
#include "common/enum_names.h"
#include "common/io_timer.h"

namespace bulkhead {
namespace {

// A renderer that is stuck cannot bring its ledger up to date, so its last figures have to do.
constexpr auto kLongestReview = std::chrono::seconds(2);

Status check_is_hidden(const Tab& tab) {
  if (tab.is_visible()) return fail("tab {} is visible: `switch` to another first", tab.id().value);
  return {};
}

class MemoryReview final : public PendingReply {
 public:
  MemoryReview(Browser& browser, const Tab& tab, bool sheds, ReplyHandler handler)
      : PendingReply(browser, std::move(handler)), tab_(tab.id()), patience_(browser.ui().io()) {
    for (const DocumentHost* document : tab.frames().documents()) {
      const RendererId renderer = document->renderer().id();
      if (questions_.contains(renderer) || !document->renderer().is_usable()) continue;
      questions_[renderer] =
          document->ask(msg::ReviewMemory{sheds}, [this](const Result<std::string>& /*answer*/) {
            if (++answers_ == questions_.size()) measure();
          });
    }
    patience_.start(kLongestReview, [this] { measure(); });
  }

 private:
  void measure() {
    if (listing_) return;
    const auto finish_with = [this](const Reply& reply) { finish(reply); };
    listing_ = measure_all_processes(browser(), finish_with, [tab = tab_](reply::Processes all) {
      std::erase_if(all.processes, [&](const ProcessInfo& process) {
        return std::ranges::count(process.frames, tab, &FrameInfo::tab) == 0;
      });
      return reply::Memory{std::move(all.processes)};
    });
  }

  TabId tab_;
  std::map<RendererId, Subscription> questions_;
  std::size_t answers_ = 0;
  IoTimer patience_;
  std::unique_ptr<PendingReply> listing_;
};

}  // namespace

Status freeze_by_hand(Tab& tab) {
  if (Status hidden = check_is_hidden(tab); !hidden) return hidden;
  if (tab.state() != TabState::ready && tab.state() != TabState::frozen)
    return fail("tab {} cannot be frozen while it is {}", tab.id().value, enum_name(tab.state()));
  tab.freeze("at the user's request");
  return {};
}

Status discard_by_hand(Tab& tab) {
  if (Status hidden = check_is_hidden(tab); !hidden) return hidden;
  if (tab.state() != TabState::discarded) tab.discard("at the user's request");
  return {};
}

Status change_policy(Browser& browser, const command::SetPolicy& change) {
  const auto set_or_remove = [](auto& setting, const auto& given) {
    if (given) setting = *given != 0 ? given : std::nullopt;
  };
  ProcessOptions options = browser.renderers().options();
  set_or_remove(options.memory_budget_kib, change.memory_budget_kib);
  set_or_remove(options.placement.processes_per_site, change.processes_per_site);
  options.placement.process_limit = change.process_limit.value_or(options.placement.process_limit);
  options.placement.over_limit = change.over_limit.value_or(options.placement.over_limit);
  options.spare_renderers = change.spare_renderers.value_or(options.spare_renderers);
  browser.renderers().set_options(options);
  return browser.lifecycle().apply_options();
}

std::unique_ptr<PendingReply> list_discards(Browser& browser, ReplyHandler handler) {
  return measure_all_processes(browser, std::move(handler), [&browser](const reply::Processes& all) {
    MemorySample memory;
    for (const ProcessInfo& process : all.processes) {
      memory.emplace(process.pid, process.usage.memory.pss_kib);
    }
    reply::Discards discards;
    for (DiscardCandidate& candidate : browser.lifecycle().discard_order(memory)) {
      discards.order.push_back({describe_tab(*browser.tabs().find(candidate.tab)), candidate.frees_kib,
                                std::move(candidate.reason)});
    }
    return discards;
  });
}

Result<std::unique_ptr<PendingReply>> measure_memory(Browser& browser, const Tab& tab, bool sheds,
                                                     ReplyHandler handler) {
  if (tab.main_frame().document() == nullptr || tab.state() == TabState::crashed)
    return fail("tab {} has no process, as it is {}", tab.id().value, enum_name(tab.state()));
  return std::unique_ptr<PendingReply>(
      std::make_unique<MemoryReview>(browser, tab, sheds, std::move(handler)));
}

}  // namespace bulkhead
