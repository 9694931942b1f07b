// The rules in force in a document's shadow trees. Trees that have the same list of sheets share one RuleSet,
// so a sheet that a thousand components use is indexed once. For the main thread.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <vector>

#include "renderer-process/dom/shadow_root.h"
#include "renderer-process/style/cascade/rule_set.h"

namespace bulkhead::style {

class ShadowRules {
 public:
  // Null if the tree has no sheets.
  static const RuleSet* of(const dom::ShadowRoot& tree);

  // Any sheet may have been edited, or the viewport resized. Each tree must then be given its sheets again.
  void expire() { ++generation_; }

  // True if the tree's rules are not what they were.
  bool set_sheets(dom::ShadowRoot& tree, std::span<const StyleSheet* const> sheets, Size viewport);

  // The sets that use :host-context(), which a change to any element may affect.
  template <typename Visit>
  void for_each_with_host_context(const Visit& visit) const {
    for (const std::weak_ptr<const RuleSet>& each : with_host_context_) {
      if (const std::shared_ptr<const RuleSet> rules = each.lock()) visit(*rules);
    }
  }

  // How many times a set has been built or changed.
  std::uint64_t changes() const { return changes_; }

  void shed();
  std::size_t bytes() const;

 private:
  // For each sheet its shared text or, if this use of the text has edits or imports, the sheet itself.
  using SheetsKey = std::vector<const void*>;

  struct Shared {
    RuleSet rules;
    std::vector<Ref<const SharedSheet>> texts;  // So that no other text takes an address in the key.
    std::uint64_t checked_in = 0;               // These two are generations.
    std::uint64_t changed_in = 0;
    bool has_host_context = false;
  };

  // What a shadow root holds.
  struct TreeData;

  std::shared_ptr<Shared> find_or_add(std::span<const StyleSheet* const> sheets);

  std::map<SheetsKey, std::weak_ptr<Shared>> sets_;
  std::size_t sets_after_sweep_ = 0;
  std::vector<std::weak_ptr<const RuleSet>> with_host_context_;
  std::uint64_t generation_ = 1;
  std::uint64_t changes_ = 0;
};

}  // namespace bulkhead::style
