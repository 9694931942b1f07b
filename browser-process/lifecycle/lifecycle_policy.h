// Chooses how to save memory. These are pure functions: they touch no tab and no process. Any thread.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "common/clock.h"
#include "common/ids.h"

namespace bulkhead {

// A tab that has a document.
struct TabFacts {
  TabId id;
  bool is_protected = false;  // It is visible or pinned.
  bool may_hold_unsaved_work = false;
  Duration hidden_for{};
  std::uint64_t frees_kib = 0;  // Its share of each process that it uses.
  bool has_shed = false;        // Since it was last shown or last grew.
  bool is_growing = false;      // While hidden, loaded and not frozen.
};

struct DiscardCandidate {
  TabId tab;
  std::uint64_t frees_kib = 0;
  std::string reason;
};

// The tabs that may be discarded, with the first to go first.
std::vector<DiscardCandidate> discard_order(std::span<const TabFacts> tabs);

struct MemoryFacts {
  std::uint64_t budget_kib = 0;
  std::uint64_t used_kib = 0;
  std::uint64_t expected_kib = 0;  // What the pages that are loading will probably add.
  bool is_economizing = false;     // There are no spares, and a site's tabs share a process.
  bool awaits_shedding = false;    // Its effect has not been measured yet.
  std::vector<TabFacts> tabs;
};

struct LifecycleStep {
  // The steps from `economize` to `discard` run from the mildest to the harshest.
  enum class Kind { none, relax, economize, shed, freeze, discard, give_up };

  Kind kind = Kind::none;
  std::vector<TabId> tabs;
  std::string reason;
};

// The next step. Take it, and ask again with the facts as they are then.
LifecycleStep choose_step(const MemoryFacts& facts);

}  // namespace bulkhead
