#include "renderer-process/web/page/rendering/shadow_sheets.h"

#include <algorithm>
#include <utility>

#include "renderer-process/dom/rare_data.h"
#include "renderer-process/style/style_engine.h"

namespace bulkhead::web {

const AdoptedSheets* AdoptedSheets::of(const dom::Node& root) {
  return dom::view_if_any<AdoptedSheets>(root, dom::View::adopted_sheets);
}

void ShadowSheets::add(SheetOwner& owner) {
  dom::ShadowRoot* tree = owner.containing_shadow_root();
  tree_of_owner_.emplace(&owner, tree);
  std::vector<SheetOwner*>& owners = trees_[tree];
  const auto precedes = [](const SheetOwner* one, const SheetOwner* other) { return one->precedes(*other); };
  owners.insert(std::ranges::lower_bound(owners, &owner, precedes), &owner);
}

void ShadowSheets::remove(SheetOwner& owner) {
  const auto entry = tree_of_owner_.extract(&owner);
  const auto tree = entry ? trees_.find(entry.mapped()) : trees_.end();
  if (tree != trees_.end()) std::erase(tree->second, &owner);
}

bool ShadowSheets::sheet_changed(SheetOwner& owner) {
  const auto found = tree_of_owner_.find(&owner);
  if (found == tree_of_owner_.end()) return false;
  if (trees_.contains(found->second)) stale_trees_.insert(found->second);
  return true;
}

// It may still have the rules that it had before it left this document, or another.
void ShadowSheets::tree_connected(dom::ShadowRoot& tree) {
  if (tree.rendering || AdoptedSheets::of(tree) != nullptr) adopted_sheets_changed(tree);
}

void ShadowSheets::tree_disconnected(dom::ShadowRoot& tree) {
  trees_.erase(&tree);
  stale_trees_.erase(&tree);
}

void ShadowSheets::adopted_sheets_changed(dom::ShadowRoot& tree) {
  trees_.try_emplace(&tree);
  stale_trees_.insert(&tree);
}

std::vector<SheetOwner*> ShadowSheets::owners_in(dom::ShadowRoot& tree) const {
  const auto found = trees_.find(&tree);
  std::vector<SheetOwner*> arrived = found == trees_.end() ? std::vector<SheetOwner*>() : found->second;
  std::erase_if(arrived, [](const SheetOwner* owner) { return !owner->sheet()->contents; });
  return arrived;
}

std::vector<SheetOwner*> ShadowSheets::all_owners() const {
  std::vector<SheetOwner*> all;
  all.reserve(tree_of_owner_.size());
  for (const auto& [owner, tree] : tree_of_owner_) {
    all.push_back(owner);
  }
  return all;
}

void ShadowSheets::update(style::StyleEngine& engine, Size viewport, bool all_are_stale) {
  if (all_are_stale) {
    for (const auto& [tree, owners] : trees_) {
      update_tree(*tree, engine, viewport);
    }
  } else {
    for (dom::ShadowRoot* tree : stale_trees_) {
      update_tree(*tree, engine, viewport);
    }
  }
  if (!stale_trees_.empty()) stale_trees_ = {};
}

void ShadowSheets::update_tree(dom::ShadowRoot& tree, style::StyleEngine& engine, Size viewport) const {
  std::vector<const style::StyleSheet*> sheets;
  for (const SheetOwner* owner : owners_in(tree)) {
    if (owner->sheet()->applies_to(viewport)) sheets.push_back(owner->sheet()->contents.get());
  }
  if (const AdoptedSheets* adopted = AdoptedSheets::of(tree)) adopted->append_enabled(viewport, sheets);
  engine.set_shadow_sheets(tree, sheets);
}

}  // namespace bulkhead::web
