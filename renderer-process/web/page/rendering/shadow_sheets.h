// The style sheets of a document's connected shadow trees, and which trees have not told the style engine of
// theirs. A component's own sheets thus cost the other components nothing. It is part of its StyleSheets.
#pragma once

#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "renderer-process/dom/shadow_root.h"
#include "renderer-process/js/observable_array.h"
#include "renderer-process/web/page/rendering/sheet_owner.h"

namespace bulkhead::style {
class StyleEngine;
}

namespace bulkhead::web {

// The `adoptedStyleSheets` of a document or a shadow root, which come after its other sheets.
class AdoptedSheets : public js::ObservableArray {
 public:
  // Null until a script has used them.
  static const AdoptedSheets* of(const dom::Node& root);

  virtual void append_enabled(Size viewport, std::vector<const style::StyleSheet*>& sheets) const = 0;
};

// It need not be traced: a tree and its elements are forgotten when they leave the document.
class ShadowSheets {
 public:
  // For an element in a shadow tree that has come to own a sheet, or has ceased to.
  void add(SheetOwner& owner);
  void remove(SheetOwner& owner);

  // False unless the element was added.
  bool sheet_changed(SheetOwner& owner);

  void tree_connected(dom::ShadowRoot& tree);
  void tree_disconnected(dom::ShadowRoot& tree);
  void adopted_sheets_changed(dom::ShadowRoot& tree);

  // In tree order.
  std::vector<SheetOwner*> owners_in(dom::ShadowRoot& tree) const;
  std::vector<SheetOwner*> all_owners() const;

  // Gives the engine the sheets of the trees that have changed or, if `all_are_stale`, of every tree.
  void update(style::StyleEngine& engine, Size viewport, bool all_are_stale);

 private:
  void update_tree(dom::ShadowRoot& tree, style::StyleEngine& engine, Size viewport) const;

  std::unordered_map<dom::ShadowRoot*, std::vector<SheetOwner*>> trees_;  // Those that have had a sheet.
  std::unordered_map<SheetOwner*, dom::ShadowRoot*> tree_of_owner_;
  std::unordered_set<dom::ShadowRoot*> stale_trees_;
};

}  // namespace bulkhead::web
