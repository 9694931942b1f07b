// Turns each change to a document into marks on the elements that it may restyle. The marks are in
// ElementData, and StyleEngine::update() follows and clears them. A change costs little when it is made:
// whatever needs a walk of descendants or siblings is left to that update. For the main thread.
#pragma once

#include <optional>
#include <unordered_map>
#include <unordered_set>

#include "renderer-process/dom/document.h"
#include "renderer-process/style/cascade/style_resolver.h"
#include "renderer-process/style/element_data.h"

namespace bulkhead::style {

class StyleInvalidator {
 public:
  StyleInvalidator(dom::Document& document, const StyleResolver& resolver);

  // These take connected nodes, and run no script. `old_value` is empty if the attribute was absent.
  void attribute_changed(dom::Element& element, const dom::Name& name, const dom::Name& old_value);
  void state_changed(dom::Element& element);
  void node_inserted(dom::Node& root);
  void node_will_be_removed(dom::Node& root);
  void children_changed(dom::Element& parent);  // Its text, too.
  void rules_changed(const RuleSetChange& change);
  void shadow_rules_changed(dom::Element& host, bool may_remove_rules);
  void flat_children_changed(dom::Element& parent);
  void invalidate_everything();
  void invalidate_element(dom::Element& element) { apply(element, {}); }
  void invalidate_subtree(dom::Element& element);  // With the element itself.
  void mark_for_animating(dom::Element& element);

  // For an element that has left the document, or is inside what is no longer displayed.
  void forget(dom::Element& element);

  // The rest is for the update.

  MatchRecord& match_record() { return record_; }

  // Tests again each :has() that a change may have affected, and marks what depends on those that now differ.
  void recheck_has_anchors(SelectorMatcher& matcher);

  // If all the marks since the last update are on one element, the update can go straight to it.
  dom::Element* take_only_marked_element();

  // Follows up `position_changed`. It may mark the element and its next sibling.
  void apply_position_change(dom::Element& element);

  // Follows up `keyed_descendants_need_style`: the descendants that have one of these keys.
  KeyFilter take_descendant_keys(dom::Element& element);

  std::size_t bytes() const;

 private:
  ElementData* mark(dom::Element& element);
  void invalidate(dom::Element& element, Change change);
  void apply_entries(dom::Element& element, Change change, Key key);
  void apply(dom::Element& element, Invalidation invalidation);
  void invalidate_next_siblings(dom::Element* next, int count);
  void invalidate_neighbours(dom::Element& element);
  void invalidate_for_presence(dom::Element& root);
  void invalidate_validity_above(dom::Element& root);
  void make_has_anchors_stale(dom::Element& changed);
  void recheck_has_anchor(dom::Element& anchor, SelectorMatcher& matcher);

  dom::Document& document_;
  const StyleResolver& resolver_;
  MatchRecord record_;
  std::unordered_map<const dom::Element*, KeyFilter> descendant_keys_;

  std::unordered_set<dom::Element*> stale_anchors_;
  std::unordered_set<dom::Element*> parents_of_stale_anchors_;
  bool all_anchors_are_stale_ = false;

  std::optional<dom::Element*> only_marked_;  // Nothing if none is marked, and null if several are.
  bool is_applying_position_change_ = false;
};

}  // namespace bulkhead::style
