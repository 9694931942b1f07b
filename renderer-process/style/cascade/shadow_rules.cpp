#include "renderer-process/style/cascade/shadow_rules.h"

#include <utility>

namespace bulkhead::style {

struct ShadowRules::TreeData final : dom::RenderingData {
  std::shared_ptr<Shared> shared;
  std::uint64_t set_in = 0;  // A generation.
};

const RuleSet* ShadowRules::of(const dom::ShadowRoot& tree) {
  return tree.rendering ? &static_cast<const TreeData&>(*tree.rendering).shared->rules : nullptr;
}

std::shared_ptr<ShadowRules::Shared> ShadowRules::find_or_add(std::span<const StyleSheet* const> sheets) {
  SheetsKey key;
  for (const StyleSheet* sheet : sheets) {
    const bool is_plain = sheet->imports.empty() && !sheet->is_edited();
    key.push_back(is_plain ? static_cast<const void*>(sheet->shared().get()) : sheet);
  }
  if (sets_.size() > 2 * sets_after_sweep_) {
    std::erase_if(sets_, [](const auto& entry) { return entry.second.expired(); });
    std::erase_if(with_host_context_, [](const auto& rules) { return rules.expired(); });
    sets_after_sweep_ = sets_.size();
  }
  std::weak_ptr<Shared>& known = sets_[std::move(key)];
  std::shared_ptr<Shared> shared = known.lock();
  if (shared) return shared;
  known = shared = std::make_shared<Shared>();
  for (const StyleSheet* sheet : sheets) {
    shared->texts.push_back(sheet->shared());
  }
  return shared;
}

bool ShadowRules::set_sheets(dom::ShadowRoot& tree, std::span<const StyleSheet* const> sheets,
                             Size viewport) {
  if (sheets.empty()) return std::exchange(tree.rendering, nullptr) != nullptr;
  const std::shared_ptr<Shared> shared = find_or_add(sheets);
  if (std::exchange(shared->checked_in, generation_) != generation_ &&
      !shared->rules.update(sheets, viewport).is_empty()) {
    shared->changed_in = generation_;
    ++changes_;
    if (shared->rules.invalidation_map().has_host_context() && !std::exchange(shared->has_host_context, true))
      with_host_context_.emplace_back(std::shared_ptr<const RuleSet>(shared, &shared->rules));
  }
  if (!tree.rendering) tree.rendering = std::make_unique<TreeData>();
  auto& data = static_cast<TreeData&>(*tree.rendering);
  const bool is_outdated = std::exchange(data.set_in, generation_) < shared->changed_in;
  return std::exchange(data.shared, shared) != shared || is_outdated;
}

void ShadowRules::shed() {
  for (const auto& [key, known] : sets_) {
    if (const std::shared_ptr<Shared> shared = known.lock()) shared->rules.shed();
  }
}

std::size_t ShadowRules::bytes() const {
  std::size_t sum = 0;
  for (const auto& [key, known] : sets_) {
    if (const std::shared_ptr<Shared> shared = known.lock()) sum += sizeof(Shared) + shared->rules.bytes();
  }
  return sum;
}

}  // namespace bulkhead::style
