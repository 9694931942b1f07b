#include "renderer-process/style/style_engine.h"

#include <algorithm>

#include "common/trace.h"
#include "renderer-process/dom/flat_tree.h"
#include "renderer-process/style/selectors/selector_query.h"

namespace bulkhead::style {
namespace {

enum class Damage { none, paint, layout };

Damage damage_between(const ComputedStyle* before, const ComputedStyle* after) {
  if (before == after) return Damage::none;
  // A transformed or filtered box contains the positioned ones inside it.
  if (before == nullptr || after == nullptr || before->is_transformed() != after->is_transformed() ||
      before->filter().empty() != after->filter().empty() || before->was_inline != after->was_inline ||
      before->clamps_lines != after->clamps_lines ||
      before->is_flex_or_grid_item != after->is_flex_or_grid_item) {
    return Damage::layout;
  }
  // A web font has arrived or gone, though no property has changed.
  if (before->font != after->font && (before->font->names_web_font() || after->font->names_web_font()))
    return Damage::layout;
  // Descendants inherit both of these, so a style that differs in either has to be replaced.
  Damage damage = before->custom_properties == after->custom_properties && before->font == after->font
                      ? Damage::none
                      : Damage::paint;
  for (const Property& property : all_properties()) {
    if (property.is_equal(*before, *after)) continue;
    if (!property.has(kPaintOnly)) return Damage::layout;
    damage = Damage::paint;
  }
  return damage;
}

// Comparing every property is most of the cost of a restyle, and elements that share a style tend to move to
// the same new one. So the latest few answers are kept, until the end of the update.
class DamageCache {
 public:
  Damage between(const StyleRef& before, const StyleRef& after) {
    if (!before || !after || before == after) return damage_between(before.get(), after.get());
    for (const Entry& entry : entries_) {
      if (entry.before == before && entry.after == after) return entry.damage;
    }
    if (entries_.size() == kMostEntries) clear();
    return entries_.emplace_back(Entry{before, after, damage_between(before.get(), after.get())}).damage;
  }

  void clear() { entries_.clear(); }

 private:
  // Enough for the kinds of element in a list's item or a table's row, and few enough to search in order.
  static constexpr std::size_t kMostEntries = 16;

  struct Entry {
    StyleRef before;
    StyleRef after;
    Damage damage;
  };

  std::vector<Entry> entries_;
};

thread_local DamageCache damage_cache;

// Whether the children of an element with this style are flex or grid items.
bool makes_items(const ComputedStyle& style) {
  return style.display == Display::contents ? style.is_flex_or_grid_item : style.is_flex() || style.is_grid();
}

bool affects_children(const ComputedStyle* before, const ComputedStyle& after, bool any_inherits_explicitly) {
  if (before == &after) return false;
  return before == nullptr || any_inherits_explicitly || makes_items(*before) != makes_items(after) ||
         !before->has_same_inherited_values(after);
}

bool shows_counter(const ComputedStyle& style) {
  return std::ranges::any_of(style.content.items(),
                             [](const ContentPart& part) { return part.kind >= ContentPart::Kind::counter; });
}

const DeclarationBlock* edited_inline_style(const dom::Element& element, Pseudo pseudo) {
  const ElementData* data = pseudo == Pseudo::none ? ElementData::find(element) : nullptr;
  const InlineStyle* parsed = data != nullptr ? data->inline_style_if_any() : nullptr;
  const dom::Name* text = parsed != nullptr ? element.style_attribute() : nullptr;
  return text != nullptr && !text->empty() && *text == parsed->text ? &parsed->declarations : nullptr;
}

bool animates_variables(const ElementData& data) {
  return std::ranges::any_of(kStyledParts, [&](Pseudo pseudo) {
    return std::ranges::any_of(data.animations(pseudo),
                               [](const Animation& each) { return !each.variable_tracks.empty(); });
  });
}

bool is_marked(const dom::Element& element) {
  const ElementData* data = ElementData::find(element);
  return data == nullptr || data->has_style_marks();
}

}  // namespace

void StyleEngine::set_sheets(std::span<const StyleSheet* const> sheets, Size viewport) {
  invalidator_.rules_changed(resolver_.set_author_rules(sheets, viewport));
  if (resolver_.set_viewport(viewport)) invalidator_.invalidate_everything();
  resolver_.expire_shadow_rules();
}

void StyleEngine::set_shadow_sheets(dom::ShadowRoot& tree, std::span<const StyleSheet* const> sheets) {
  const bool had_rules = ShadowRules::of(tree) != nullptr;
  if (resolver_.set_shadow_sheets(tree, sheets)) invalidator_.shadow_rules_changed(*tree.host(), had_rules);
}

void StyleEngine::node_removed(dom::Node& root) {
  if (dom::Element* element = root.as_element()) forget(*element);
}

void StyleEngine::children_changed(dom::Node& parent) {
  if (parent.is_shadow_root()) return mark_for_layout(*static_cast<dom::ShadowRoot&>(parent).host());
  dom::Element* element = parent.as_element();
  if (element == nullptr) return;
  invalidator_.children_changed(*element);
  mark_for_layout(*element);
}

void StyleEngine::flat_children_changed(dom::Element& parent) {
  if (style_of(parent) == nullptr) return;
  for (dom::Element* fallback = parent.is_slot() ? parent.first_element_child() : nullptr;
       fallback != nullptr; fallback = fallback->next_element_sibling()) {
    if (style_of(*fallback) != nullptr && dom::flat_parent(*fallback) == nullptr) forget(*fallback);
  }
  invalidator_.flat_children_changed(parent);
  mark_for_layout(parent);
}

void StyleEngine::advance_animations(TimePoint now) {
  for (dom::Element* element : timeline_.advance(now)) {
    invalidator_.mark_for_animating(*element);
  }
}

bool StyleEngine::register_property(std::string name, PropertyRegistration registration) {
  if (!resolver_.register_property(std::move(name), std::move(registration))) return false;
  invalidator_.invalidate_everything();
  return true;
}

bool StyleEngine::measure_containers(const QueryContainers::Measure& measure) {
  const QueryContainers::Changes changes =
      resolver_.containers().measure(measure, resolver_.root_font_size());
  // What is in a new container has only had a provisional style, from which nothing must start.
  if (changes.has_new_container) timeline_.starts_transitions = false;
  for (dom::Element* container : changes.containers) {
    invalidator_.invalidate_subtree(*container);
  }
  return !changes.containers.empty();
}

// The element keeps its own notes, since they say what could display it again.
void StyleEngine::stop_displaying(dom::Element& element) {
  if (style_of(element) == nullptr) return;
  ElementData& data = ElementData::of(element);
  for (const Pseudo pseudo : kStyledParts) {
    timeline_.style_changed(element, pseudo, nullptr, resolver_.author_rules(), {});
    data.set_style(pseudo, timeline_.animated_style(element, pseudo, nullptr));
  }
  data.set_style(Pseudo::backdrop, nullptr);
  for (const Pseudo pseudo : kPaintedParts) {
    data.set_style(pseudo, nullptr);
  }
  if (has_containers()) resolver_.containers().forget(element);
  data.layout.reset();
  data.needs_layout = true;
  for (dom::Element* child = dom::flat_first_element_child(element); child != nullptr;
       child = dom::flat_next_element_sibling(*child)) {
    forget(*child);
  }
}

void StyleEngine::forget(dom::Element& root) {
  if (ElementData::find(root) == nullptr) return;
  stop_displaying(root);
  invalidator_.forget(root);
}

std::vector<dom::Element*> StyleEngine::update() {
  const dom::Element* root = document_.first_element_child();
  if (root == nullptr) return {};
  SelectorMatcher matcher(document_, &invalidator_.match_record());
  invalidator_.recheck_has_anchors(matcher);
  path_to_only_mark_.clear();
  for (dom::Element* at = invalidator_.take_only_marked_element(); at != nullptr;
       at = dom::flat_parent(*at)) {
    path_to_only_mark_.push_back(at);
  }
  std::ranges::reverse(path_to_only_mark_);
  if (is_marked(*root)) {
    const trace::Span span("rendering", "style");
    resolver_.set_base_url(document_.base_url());
    update_children(document_, {matcher});
  }
  statistics_.selector_steps += matcher.steps();
  damage_cache.clear();
  return std::exchange(restyled_, {});
}

void StyleEngine::update_children(dom::Node& parent, const Descent& descent) {
  const bool visits_all =
      descent.restyles_children || descent.restyles_all || descent.restyles_keyed != nullptr;
  const bool follows_path = !visits_all && descent.depth < path_to_only_mark_.size() &&
                            dom::flat_parent(*path_to_only_mark_[descent.depth]) == parent.as_element();
  bool positions_changed = false;
  for (dom::Element* child = follows_path ? path_to_only_mark_[descent.depth]
                                          : dom::flat_first_element_child(parent);
       child != nullptr; child = dom::flat_next_element_sibling(*child)) {
    ++statistics_.elements_visited;
    if (!visits_all && !positions_changed && !is_marked(*child)) {
      if (follows_path) return;
      continue;
    }
    const ElementData& data = ElementData::of(*child);
    positions_changed |= data.later_positions_changed;
    if (positions_changed || data.position_changed) invalidator_.apply_position_change(*child);
    update_subtree(*child, descent);
  }
}

void StyleEngine::update_subtree(dom::Element& element, const Descent& descent) {
  ElementData& data = ElementData::of(element);
  const StyleRef old_style = data.style(Pseudo::none);
  bool has_changed = false;
  if (data.needs_style || (data.needs_animating && animates_variables(data)) || descent.restyles_children ||
      descent.restyles_all ||
      (descent.restyles_keyed != nullptr && descent.restyles_keyed->may_have_key_of(element))) {
    has_changed = restyle(element, descent);
  } else if (data.needs_animating) {
    for (const Pseudo pseudo : kStyledParts) {
      has_changed |= animate(element, pseudo, data.base_style(pseudo));
    }
    if (has_changed) restyle(element, descent);  // Its pseudo-elements inherit from it.
  }
  if (has_changed) restyled_.push_back(&element);

  const StyleRef& style = data.style(Pseudo::none);
  KeyFilter keys;
  if (data.keyed_descendants_need_style) {
    keys = invalidator_.take_descendant_keys(element);
    if (descent.restyles_keyed != nullptr) keys.add(*descent.restyles_keyed);
  }
  const bool changes_rem = style && descent.depth == 0 && resolver_.set_root_font_size(style->font_size.px);
  const bool restyles_all = descent.restyles_all || data.subtree_needs_style || changes_rem;
  const bool restyles_children =
      data.children_need_style ||
      (style && affects_children(old_style.get(), *style, data.child_inherits_explicitly));
  const KeyFilter* restyles_keyed = data.keyed_descendants_need_style ? &keys : descent.restyles_keyed;
  const bool visits_children =
      data.descendant_needs_style || restyles_all || restyles_children || restyles_keyed != nullptr;
  data.clear_style_marks();
  if (!style || !visits_children || descent.depth == kDeepestStyledElement ||
      dom::flat_first_element_child(element) == nullptr)
    return;

  Descent below{descent.matcher, style,          makes_items(*style), restyles_children,
                restyles_all,    restyles_keyed, descent.ancestors,   descent.depth + 1};
  below.ancestors.add_keys_of(element);
  update_children(element, below);
}

// True if any part's style has changed.
bool StyleEngine::restyle(dom::Element& element, const Descent& descent) {
  ++statistics_.elements_restyled;
  resolver_.match(element, descent.matcher, &descent.ancestors, matched_);
  const StyleRequest request{element,
                             Pseudo::none,
                             matched_,
                             descent.parent,
                             descent.is_flex_or_grid_item,
                             edited_inline_style(element, Pseudo::none)};
  const StyleRef base = resolver_.resolve(request);
  if (base->inherits_explicitly && descent.parent)
    ElementData::of(*dom::flat_parent(element)).child_inherits_explicitly = true;
  if (base->display == Display::none) {
    mark_for_layout(element);
    stop_displaying(element);
    return false;
  }
  if (base->container_type() != ContainerType::normal) resolver_.containers().add(element);
  bool has_changed = restyle_part(request, element, base);

  const ElementData& data = ElementData::of(element);
  const StyleRef& style = data.style(Pseudo::none);
  for (const Pseudo pseudo : std::span(kStyledParts).subspan(1)) {
    const StyleRequest part{element, pseudo, matched_, style, makes_items(*style)};
    StyleRef part_base = resolver_.declares_content(matched_, pseudo) ? resolver_.resolve(part) : nullptr;
    if (part_base && (part_base->display == Display::none || part_base->content.empty())) part_base = nullptr;
    if (part_base || data.style(pseudo)) has_changed |= restyle_part(part, element, part_base);
  }
  if (element.is_in_top_layer()) restyle_backdrop(element);
  return restyle_painted_parts(element) || has_changed;
}

// True if a style has changed. A part that no author's rule names has none.
bool StyleEngine::restyle_painted_parts(dom::Element& element) {
  ElementData& data = ElementData::of(element);
  const StyleRef& own = data.style(Pseudo::none);
  if (own->display != Display::list_item && !element.is_form_control()) return false;
  bool has_changed = false;
  for (const Pseudo pseudo : kPaintedParts) {
    const bool is_styled = (pseudo != Pseudo::marker) == element.is_form_control() &&
                           std::ranges::count(matched_.author_rules, pseudo, &MatchedRule::pseudo) > 0;
    StyleRef style = is_styled ? resolver_.resolve({element, pseudo, matched_, own, false}) : nullptr;
    has_changed |= style != data.style(pseudo);
    data.set_style(pseudo, std::move(style));
  }
  return has_changed;
}

void StyleEngine::restyle_backdrop(dom::Element& element) {
  ElementData& data = ElementData::of(element);
  StyleRef style = resolver_.resolve({element, Pseudo::backdrop, matched_, data.style(Pseudo::none), false});
  if (style == data.style(Pseudo::backdrop)) return;
  data.set_style(Pseudo::backdrop, std::move(style));
  mark_for_layout(element);
}

bool StyleEngine::restyle_part(const StyleRequest& request, dom::Element& element, const StyleRef& base) {
  uses_counters_ |= base && shows_counter(*base);
  const KeyframeResolver resolve = [&](const DeclarationBlock& keyframe) {
    StyleRequest with_keyframe = request;
    with_keyframe.keyframe = &keyframe;
    return resolver_.resolve(with_keyframe);
  };
  timeline_.style_changed(element, request.pseudo, base, resolver_.keyframes_for(element, base.get()),
                          resolve);
  const std::span<const Animation> animations = ElementData::of(element).animations(request.pseudo);
  if (animations.empty()) return animate(element, request.pseudo, base);
  const DeclarationBlock variables =
      animated_variables(animations, *base, resolver_.registered_properties(), timeline_.now());
  return animate(element, request.pseudo, variables.declarations().empty() ? base : resolve(variables));
}

// Gives the part its style for this moment. True if that is a different one.
bool StyleEngine::animate(dom::Element& element, Pseudo pseudo, StyleRef base) {
  ElementData& data = ElementData::of(element);
  StyleRef style = timeline_.animated_style(element, pseudo, std::move(base));
  const Damage damage = damage_cache.between(data.style(pseudo), style);
  if (damage == Damage::none) return false;
  data.set_style(pseudo, std::move(style));
  if (damage == Damage::layout) mark_for_layout(element);
  return true;
}

StyleRef StyleEngine::style_for_script(dom::Element& element, Pseudo pseudo) {
  if (const ElementData* data = ElementData::find(element); data != nullptr && data->style(pseudo))
    return data->style(pseudo);
  std::vector<std::pair<dom::Element*, Pseudo>> unstyled;
  if (pseudo != Pseudo::none) unstyled.emplace_back(&element, pseudo);
  dom::Element* styled = &element;
  for (; styled != nullptr && style_of(*styled) == nullptr; styled = dom::composed_parent(*styled)) {
    unstyled.emplace_back(styled, Pseudo::none);
  }
  StyleRef style = styled == nullptr ? nullptr : style_of(*styled);
  SelectorMatcher matcher(document_);
  for (; !unstyled.empty(); unstyled.pop_back()) {
    const auto [next, part] = unstyled.back();
    resolver_.match(*next, matcher, nullptr, matched_);
    style = resolver_.resolve(
        {*next, part, matched_, style, style && makes_items(*style), edited_inline_style(*next, part)});
  }
  return style;
}

StyleRef StyleEngine::style_under(dom::Element& element, const StyleRef& parent) {
  SelectorMatcher matcher(document_);
  resolver_.match(element, matcher, nullptr, matched_);
  return resolver_.resolve(
      {element, Pseudo::none, matched_, parent, false, edited_inline_style(element, Pseudo::none)});
}

void StyleEngine::shed() {
  resolver_.shed();
  SelectorQuery::clear_cache();
}

void StyleEngine::stop() {
  timeline_.stop();
  resolver_.containers() = {};
  invalidator_.rules_changed(resolver_.set_author_rules({}, {}));
  resolver_.shed();
}

StyleStatistics StyleEngine::statistics() const {
  StyleStatistics statistics = statistics_;
  statistics.cascades_run = resolver_.cascades_run();
  statistics.shadow_rule_sets_built = resolver_.shadow_rules().changes();
  statistics.passes_over_all_rules = resolver_.author_rules().full_updates();
  return statistics;
}

std::size_t shared_bytes() {
  return Rule::bytes_in_process() + ElementData::bytes_in_process();
}

void warm_up_rules() {
  shorthands_of(PropertyId::color);
  default_rules(false);
}

void warm_up_initial_style() {
  ComputedStyle::inheriting(ComputedStyle::initial());
}

}  // namespace bulkhead::style
