#include "renderer-process/style/style_invalidator.h"

#include <algorithm>

#include "renderer-process/dom/flat_tree.h"

namespace bulkhead::style {
namespace {

using dom::Element;
using dom::Name;

// Comparing longer class lists than this would cost more than treating every class as changed.
constexpr std::size_t kMostClassesToCompare = 64;

bool is_one_of(const Name& name, const auto&... names) {
  return ((name == names) || ...);
}

// Whether an update could reach it. If not, it will be styled anyway when that changes.
bool is_within_reach(const Element& element) {
  const Element* parent = dom::flat_parent(element);
  return parent == nullptr ? element.parent() == &element.document() : style_of(*parent) != nullptr;
}

// The attributes that scripts change most decide no pseudo-class. Any other may: `href`, `checked`, `open`...
bool may_change_state(const Name& attribute) {
  return !is_one_of(attribute, "class"_name, "style"_name) && !attribute.view().starts_with("data-") &&
         !attribute.view().starts_with("aria-");
}

// Whether the descendants' pseudo-classes or presentational hints depend on it.
bool is_inherited_attribute(const Element& element, const Name& attribute) {
  return is_one_of(attribute, "lang"_name, "dir"_name, "contenteditable"_name, "cellpadding"_name,
                   "border"_name, "exportparts"_name) ||
         (attribute == "disabled"_name &&
          is_one_of(element.local_name(), "fieldset"_name, "optgroup"_name, "select"_name));
}

// A <textarea>'s :placeholder-shown, or a <select>'s :invalid.
bool has_state_from_children(const Element& element) {
  return is_one_of(element.local_name(), "textarea"_name, "select"_name);
}

bool is_control(const Element& element) {
  return element.is_form_control() || (element.is_custom() && element.is_listed());
}

MatchNotes notes_if_any(const Element* element) {
  const ElementData* data = element == nullptr ? nullptr : ElementData::find(*element);
  return data == nullptr ? MatchNotes() : data->notes;
}

Element* nearest_of_same_type(const Element& element, Element* (dom::Node::*step)() const) {
  Element* sibling = (element.*step)();
  while (sibling != nullptr && sibling->local_name() != element.local_name()) {
    sibling = (sibling->*step)();
  }
  return sibling;
}

}  // namespace

StyleInvalidator::StyleInvalidator(dom::Document& document, const StyleResolver& resolver)
    : document_(document),
      resolver_(resolver),
      record_{[](Element& element) -> MatchNotes& { return ElementData::of(element).notes; }} {}

// Leads the next update to the element, and gives its data for the caller to say why. Null if it is out of
// reach.
ElementData* StyleInvalidator::mark(Element& element) {
  if (!is_within_reach(element)) return nullptr;
  if (is_applying_position_change_) return &ElementData::of(element);  // The update is already here.
  only_marked_ = !only_marked_ || *only_marked_ == &element ? &element : nullptr;
  for (Element* at = dom::flat_parent(element); at != nullptr; at = dom::flat_parent(*at)) {
    if (ElementData::of(*at).descendant_needs_style) break;
    ElementData::of(*at).descendant_needs_style = true;
  }
  return &ElementData::of(element);
}

void StyleInvalidator::apply(Element& element, Invalidation invalidation) {
  using Reach = Invalidation::Reach;
  // The children that selectors see are not those that the update visits.
  const bool is_reshaped = element.is_shadow_host() || element.is_slot();
  const Reach reach =
      invalidation.reach == Reach::children && is_reshaped ? Reach::subtree : invalidation.reach;
  if (reach == Reach::has_anchors) return make_has_anchors_stale(element);
  if (reach == Reach::all_has_anchors) {
    all_anchors_are_stale_ = true;
    return;
  }
  if (reach == Reach::next_sibling || reach == Reach::later_siblings || reach == Reach::all_siblings) {
    if (notes_if_any(dom::parent_element_or_host(element)).later_children_affected == 0) return;
    return invalidate_next_siblings(reach == Reach::all_siblings ? element.parent()->first_element_child()
                                                                 : element.next_element_sibling(),
                                    reach == Reach::next_sibling ? 1 : MatchNotes::kAllSiblings);
  }

  ElementData* data = reach == Reach::self || style_of(element) != nullptr ? mark(element) : nullptr;
  if (data == nullptr) return;
  data->needs_style |= reach == Reach::self;
  data->children_need_style |= reach == Reach::children;
  data->subtree_needs_style |= reach == Reach::subtree;
  if (reach != Reach::descendants) return;
  data->keyed_descendants_need_style = true;
  descendant_keys_[&element].add(invalidation.subject_key);
}

void StyleInvalidator::apply_entries(Element& element, Change change, Key key) {
  const auto apply_from = [&](const RuleSet& rules) {
    rules.invalidation_map().for_each(change, key,
                                      [&](Invalidation invalidation) { apply(element, invalidation); });
  };
  apply_from(resolver_.browser_rules());
  apply_from(resolver_.rules_for(element));
  if (const RuleSet* inner = element.is_shadow_host() ? ShadowRules::of(*element.shadow_root()) : nullptr)
    apply_from(*inner);
  resolver_.shadow_rules().for_each_with_host_context(apply_from);
}

void StyleInvalidator::invalidate(Element& element, Change change) {
  if (change != Change::presence) apply(element, {});
  for_each_key(element, [&](Key key) { apply_entries(element, change, key); });
  apply_entries(element, change, kAnyElement);
}

void StyleInvalidator::invalidate_next_siblings(Element* next, int count) {
  // A host's children are scattered among its slots, so no walk can go from one to the next.
  if (next != nullptr && dom::is_child_of_host(*next))
    return apply(*next->parent_element(), {Invalidation::Reach::subtree});
  for (; next != nullptr && count > 0; next = next->next_element_sibling(), --count) {
    ElementData* data = mark(*next);
    if (data == nullptr) return;
    data->position_changed = true;
    if (count != MatchNotes::kAllSiblings) continue;
    data->later_positions_changed = true;
    return;
  }
}

void StyleInvalidator::attribute_changed(Element& element, const Name& name, const Name& old_value) {
  // Only a :has() looks into what is not displayed.
  if (!is_within_reach(element) && record_.has_results.empty()) return;
  apply(element, {});
  apply_entries(element, Change::key, key_of(KeyKind::attribute, name));
  if (const std::size_t colon = name.view().find(':'); colon != std::string_view::npos)  // For [*|name].
    apply_entries(element, Change::key, key_of(KeyKind::attribute, Name(name.view().substr(colon + 1))));
  if (name == "class"_name) {
    const auto invalidate_difference = [&](std::span<const Name> classes, std::span<const Name> others) {
      for (const Name& each : classes) {
        if (others.size() > kMostClassesToCompare || std::ranges::find(others, each) == others.end())
          apply_entries(element, Change::key, key_of(KeyKind::class_, each));
      }
    };
    invalidate_difference(old_value.tokens(), element.classes());
    invalidate_difference(element.classes(), old_value.tokens());
  } else if (name == "id"_name) {
    apply_entries(element, Change::key, key_of(KeyKind::id, old_value));
    apply_entries(element, Change::key, key_of(KeyKind::id, element.id()));
  } else if (is_inherited_attribute(element, name)) {
    apply(element, {Invalidation::Reach::subtree});
    all_anchors_are_stale_ = true;
  }
  if (!may_change_state(name)) return;
  state_changed(element);
  if (element.is_listed()) invalidate_validity_above(element);
}

void StyleInvalidator::state_changed(Element& element) {
  if (is_within_reach(element) || !record_.has_results.empty()) invalidate(element, Change::state);
}

void StyleInvalidator::node_inserted(dom::Node& root) {
  Element* element = root.as_element();
  if (element == nullptr) return;
  apply(*element, {});
  invalidate_neighbours(*element);
  invalidate_for_presence(*element);
  invalidate_validity_above(*element);
}

void StyleInvalidator::node_will_be_removed(dom::Node& root) {
  Element* element = root.as_element();
  if (element == nullptr) return;
  // What was to spread from the element now spreads from its next sibling.
  if (const ElementData* data = ElementData::find(*element); data != nullptr && data->later_positions_changed)
    invalidate_next_siblings(element->next_element_sibling(), MatchNotes::kAllSiblings);
  invalidate_neighbours(*element);
  invalidate_for_presence(*element);
  invalidate_validity_above(*element);
}

// For the siblings of an element that has come or is going.
void StyleInvalidator::invalidate_neighbours(Element& element) {
  const MatchNotes notes = notes_if_any(dom::parent_element_or_host(element));
  if (notes.later_children_affected > 0)
    invalidate_next_siblings(element.next_element_sibling(), notes.later_children_affected);
  if (notes.earlier_children_affected == MatchNotes::kAllSiblings) {
    Element* first = element.parent()->first_element_child();
    if (first != &element) invalidate_next_siblings(first, MatchNotes::kAllSiblings);
  } else {
    Element* earlier = &element;
    for (int count = 0; count < notes.earlier_children_affected && earlier != nullptr; ++count) {
      earlier = earlier->previous_element_sibling();
      invalidate_next_siblings(earlier, 1);
    }
  }
  if (!notes.first_or_last_of_type_was_tested) return;
  invalidate_next_siblings(nearest_of_same_type(element, &Element::previous_element_sibling), 1);
  invalidate_next_siblings(nearest_of_same_type(element, &Element::next_element_sibling), 1);
}

void StyleInvalidator::invalidate_for_presence(Element& root) {
  if (record_.has_results.empty()) return;
  for (dom::Node* node = &root; node != nullptr; node = node->next_within(root)) {
    if (Element* element = node->as_element()) invalidate(*element, Change::presence);
  }
}

// A form or a fieldset is :invalid if a control inside it is.
void StyleInvalidator::invalidate_validity_above(Element& root) {
  if (!is_control(root) && root.find_descendant(is_control) == nullptr) return;
  for (Element* at = root.parent_element(); at != nullptr; at = at->parent_element()) {
    if (is_one_of(at->local_name(), "form"_name, "fieldset"_name)) state_changed(*at);
  }
}

void StyleInvalidator::children_changed(Element& parent) {
  const MatchNotes notes = notes_if_any(&parent);
  if ((notes.emptiness_was_tested && notes.was_empty != is_empty(parent)) || has_state_from_children(parent))
    state_changed(parent);
  // What is in a disabled fieldset's first <legend> stays enabled.
  if (parent.is_html("fieldset"_name) && parent.has_attribute("disabled"_name))
    apply(parent, {Invalidation::Reach::subtree});
  if (!record_.has_results.empty())
    apply_entries(parent, Change::presence, kAnyElement);  // For :has(:empty).
}

void StyleInvalidator::rules_changed(const RuleSetChange& change) {
  // A result points to its selector, which may have gone.
  if (change.affects_any_element || (change.removes_rules && !record_.has_results.empty()))
    return invalidate_everything();
  Element* root = document_.first_element_child();
  if (root == nullptr || change.is_empty()) return;
  ElementData& data = *mark(*root);
  data.needs_style |= change.subject_keys.may_have_key_of(*root);
  data.keyed_descendants_need_style = true;
  descendant_keys_[root].add(change.subject_keys);
}

void StyleInvalidator::shadow_rules_changed(Element& host, bool may_remove_rules) {
  if (may_remove_rules && !record_.has_results.empty()) return invalidate_everything();
  apply(host, {});
  apply(host, {Invalidation::Reach::subtree});
}

// The children that have come are marked already, since they have no style.
void StyleInvalidator::flat_children_changed(Element& parent) {
  if (ElementData* data = mark(parent)) data->descendant_needs_style = true;
}

void StyleInvalidator::invalidate_everything() {
  record_.has_results.clear();
  Element* root = document_.first_element_child();
  if (root == nullptr) return;
  ElementData& data = *mark(*root);
  data.needs_style = data.subtree_needs_style = true;
}

void StyleInvalidator::invalidate_subtree(Element& element) {
  apply(element, {});
  apply(element, {Invalidation::Reach::subtree});
}

void StyleInvalidator::mark_for_animating(Element& element) {
  if (ElementData* data = mark(element)) data->needs_animating = true;
}

void StyleInvalidator::forget(Element& element) {
  ElementData& data = ElementData::of(element);
  if (data.keyed_descendants_need_style) descendant_keys_.erase(&element);
  if (data.notes.has_looked_at_later_children) parents_of_stale_anchors_.erase(&element);
  if (data.notes.is_has_anchor) {
    record_.has_results.erase(&element);
    stale_anchors_.erase(&element);
  }
  if (only_marked_ == &element) only_marked_ = nullptr;
  data.notes = {};
  data.clear_style_marks();
  data.needs_style = true;
}

void StyleInvalidator::make_has_anchors_stale(Element& changed) {
  if (record_.has_results.empty()) return;
  for (Element* at = dom::parent_element_or_host(changed); at != nullptr;
       at = dom::parent_element_or_host(*at)) {
    const MatchNotes notes = notes_if_any(at);
    if (notes.is_has_anchor) stale_anchors_.insert(at);
    if (notes.has_looked_at_later_children) parents_of_stale_anchors_.insert(at);
  }
}

void StyleInvalidator::recheck_has_anchors(SelectorMatcher& matcher) {
  std::unordered_set<Element*> anchors = std::exchange(stale_anchors_, {});
  const auto add_anchors_among_children = [&](const dom::Node& parent) {
    for (Element* child = parent.first_element_child(); child != nullptr;
         child = child->next_element_sibling()) {
      if (notes_if_any(child).is_has_anchor) anchors.insert(child);
    }
  };
  for (const Element* parent : std::exchange(parents_of_stale_anchors_, {})) {
    add_anchors_among_children(*parent);
    if (parent->is_shadow_host()) add_anchors_among_children(*parent->shadow_root());
  }
  if (std::exchange(all_anchors_are_stale_, false)) {
    for (const auto& [anchor, results] : record_.has_results) {
      anchors.insert(anchor);
    }
  }
  for (Element* anchor : anchors) {
    recheck_has_anchor(*anchor, matcher);
  }
}

void StyleInvalidator::recheck_has_anchor(Element& anchor, SelectorMatcher& matcher) {
  const auto found = record_.has_results.find(&anchor);
  if (found == record_.has_results.end()) return;
  bool has_changed = false;
  for (HasResult& result : found->second) {
    const bool matched = matcher.evaluate_has(*result.selector, anchor);
    has_changed |= std::exchange(result.matched, matched) != matched;
  }
  if (has_changed) invalidate(anchor, Change::has_result);
}

Element* StyleInvalidator::take_only_marked_element() {
  return std::exchange(only_marked_, std::nullopt).value_or(nullptr);
}

void StyleInvalidator::apply_position_change(Element& element) {
  if (!ElementData::of(element).notes.position_was_tested) return;
  is_applying_position_change_ = true;
  invalidate(element, Change::position);
  is_applying_position_change_ = false;
}

KeyFilter StyleInvalidator::take_descendant_keys(Element& element) {
  const auto entry = descendant_keys_.extract(&element);
  return entry ? entry.mapped() : KeyFilter();
}

std::size_t StyleInvalidator::bytes() const {
  constexpr std::size_t kBytesPerAnchor = sizeof(HasResult) + 6 * sizeof(void*);  // With a node and a bucket.
  return record_.has_results.size() * kBytesPerAnchor + descendant_keys_.size() * sizeof(KeyFilter);
}

}  // namespace bulkhead::style
