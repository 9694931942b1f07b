#include "renderer-process/style/style_engine.h"

#include "common/trace.h"

namespace bulkhead::style {
namespace {

enum class Damage { none, paint, layout };

Damage damage_between(const ComputedStyle* before, const ComputedStyle* after) {
  if (before == after) return Damage::none;
  // A transformed box contains the positioned ones inside it.
  if (before == nullptr || after == nullptr || before->is_transformed() != after->is_transformed() ||
      before->was_inline != after->was_inline ||
      before->is_flex_or_grid_item != after->is_flex_or_grid_item) {
    return Damage::layout;
  }
  Damage damage = before->custom_properties == after->custom_properties ? Damage::none : Damage::paint;
  for (const Property& property : all_properties()) {
    if (property.is_equal(*before, *after)) continue;
    if (!property.has(kPaintOnly)) return Damage::layout;
    damage = Damage::paint;
  }
  return damage;
}

MatchNotes& notes_of(dom::Element& element) {
  return ElementData::of(element).notes;
}

bool makes_items(const ComputedStyle& style) {
  return style.is_flex() || style.is_grid();
}

bool shows_counter(const ComputedStyle& style) {
  return std::ranges::any_of(style.content.items(),
                             [](const ContentPart& part) { return part.kind >= ContentPart::Kind::counter; });
}

// Such as a <textarea>'s :placeholder-shown, or a form's :invalid.
bool has_state_from_children(const dom::Element& element) {
  return element.is_form_control() || element.is_html("form"_name) || element.is_html("fieldset"_name) ||
         element.is_html("optgroup"_name);
}

// Marks the way to `element` for the next update.
void lead_to(dom::Element& element) {
  for (dom::Element* at = element.parent_element(); at != nullptr; at = at->parent_element()) {
    if (ElementData::of(*at).descendant_needs_style) break;
    ElementData::of(*at).descendant_needs_style = true;
  }
}

// Whether an update could reach it. If not, it will be styled anyway when that changes.
bool is_within_reach(const dom::Element& element) {
  const dom::Element* parent = element.parent_element();
  return parent == nullptr ? element.is_connected() : style_of(*parent) != nullptr;
}

}  // namespace

void StyleEngine::set_rules(RuleIndex rules, Size viewport) {
  rules_ = std::move(rules);
  surroundings_.viewport = viewport;
  if (dom::Element* root = document_.first_element_child()) invalidate(*root, true);
}

void StyleEngine::invalidate(dom::Element& element, bool with_subtree) {
  if (!is_within_reach(element)) return;
  ElementData& data = ElementData::of(element);
  data.needs_style = true;
  data.subtree_needs_style |= with_subtree;
  lead_to(element);
}

// The elements beside and above this one that a selector may have matched because of it.
void StyleEngine::invalidate_dependents(dom::Element& element) {
  dom::Element* parent = element.parent_element();
  for (dom::Element* at = parent; at != nullptr; at = at->parent_element()) {
    const ElementData* data = ElementData::find(*at);
    if (data == nullptr) break;
    if (data->notes.descendants_were_tested || (at == parent && data->notes.order_of_children_was_tested))
      invalidate(*at, true);
  }
}

void StyleEngine::attribute_changed(dom::Element& element, std::string_view name) {
  // It changes far more often than any other, and selectors hardly ever look at it.
  if (name == "style") return invalidate(element, false);
  invalidate(element, true);
  invalidate_dependents(element);
}

void StyleEngine::state_changed(dom::Element& element) {
  const ElementData* data = ElementData::find(element);
  if (data == nullptr || !data->notes.state_was_tested) return;
  invalidate(element, true);
  invalidate_dependents(element);
}

void StyleEngine::children_changed(dom::Node& parent) {
  dom::Element* element = parent.as_element();
  if (element == nullptr) {
    if (dom::Element* root = document_.first_element_child()) invalidate(*root, true);
    return;
  }
  ElementData* data = ElementData::find(*element);
  if (data == nullptr) return;
  if (data->notes.order_of_children_was_tested || data->notes.descendants_were_tested ||
      data->notes.emptiness_was_tested || (data->notes.state_was_tested && has_state_from_children(*element)))
    invalidate(*element, true);
  invalidate_dependents(*element);
  if (style_of(*element) == nullptr) return;
  data->descendant_needs_style = true;
  lead_to(*element);
  mark_for_layout(*element);
}

void StyleEngine::node_removed(dom::Node& root) {
  if (dom::Element* element = root.as_element()) forget(*element);
}

// For a subtree that is no longer displayed.
void StyleEngine::forget(dom::Element& root) {
  ElementData* data = ElementData::find(root);
  if (data == nullptr) return;
  const bool was_displayed = style_of(root) != nullptr;
  for (const Pseudo pseudo : kStyledParts) {
    timeline_.style_changed(root, pseudo, nullptr, rules_, {});
    data->set_style(pseudo, timeline_.animated_style(root, pseudo, nullptr));
  }
  data->layout.reset();
  data->needs_layout = data->needs_style = true;
  data->descendant_needs_style = false;
  for (dom::Element* child = root.first_element_child(); was_displayed && child != nullptr;
       child = child->next_element_sibling()) {
    forget(*child);
  }
}

void StyleEngine::advance_animations(TimePoint now) {
  for (dom::Element* element : timeline_.advance(now)) {
    ElementData::of(*element).needs_animating = true;
    lead_to(*element);
  }
}

std::vector<dom::Element*> StyleEngine::update() {
  dom::Element* root = document_.first_element_child();
  if (root == nullptr) return {};
  const ElementData& data = ElementData::of(*root);
  if (!data.needs_style && !data.needs_animating && !data.descendant_needs_style) return {};
  const trace::Span span("rendering", "style");
  surroundings_.base_url = document_.base_url();
  update_subtree(*root, {});
  shared_styles_.clear();
  return std::exchange(restyled_, {});
}

void StyleEngine::update_subtree(dom::Element& element, Descent descent) {
  ElementData& data = ElementData::of(element);
  descent.restyles_all |= data.subtree_needs_style;
  data.subtree_needs_style = false;
  bool has_changed = false;
  if (data.needs_style || descent.restyles_all || descent.parent_changed) {
    has_changed = restyle(element, descent);
  } else if (data.needs_animating) {
    for (const Pseudo pseudo : kStyledParts) {
      has_changed |= animate(element, pseudo, data.base_style(pseudo));
    }
    if (has_changed) restyle(element, descent);  // Its pseudo-elements inherit from it.
  }
  data.needs_style = data.needs_animating = false;
  if (has_changed) restyled_.push_back(&element);

  const StyleRef& style = data.style(Pseudo::none);
  const bool visits_children = data.descendant_needs_style || has_changed || descent.restyles_all;
  data.descendant_needs_style = false;
  if (!style || !visits_children || descent.depth == kDeepestStyledElement) return;
  if (descent.depth == 0) {
    descent.restyles_all |=
        std::exchange(surroundings_.root_font_size, style->font_size.px) != style->font_size.px;
  }
  const Descent below{
      style, style->display == Display::contents ? descent.is_flex_or_grid_item : makes_items(*style),
      has_changed, descent.restyles_all, descent.depth + 1};
  for (dom::Element* child = element.first_element_child(); child != nullptr;
       child = child->next_element_sibling()) {
    update_subtree(*child, below);
  }
}

// True if any part's style has changed.
bool StyleEngine::restyle(dom::Element& element, const Descent& descent) {
  ElementData& data = ElementData::of(element);
  Recipes recipes = gather(element);
  bool has_changed = false;
  for (const Pseudo pseudo : kStyledParts) {
    Recipe& recipe = recipes[static_cast<std::size_t>(pseudo)];
    const bool is_element = pseudo == Pseudo::none;
    recipe.parent = (is_element ? descent.parent : data.style(Pseudo::none)).get();
    recipe.is_flex_or_grid_item = is_element ? descent.is_flex_or_grid_item : makes_items(*recipe.parent);

    StyleRef base;
    if (is_element || !recipe.author_blocks.normal.empty() || !recipe.browser_blocks.normal.empty()) {
      StyleRef& shared = shared_styles_[recipe];
      if (!shared) shared = cook(element, recipe);
      if (shared->display != Display::none && (is_element || !shared->content.empty())) base = shared;
    }
    if (!base && is_element) {
      if (style_of(element) != nullptr) mark_for_layout(element);
      forget(element);
      data.needs_style = false;
      return false;
    }
    if (!base && !data.base_style(pseudo)) continue;
    uses_counters_ |= base && shows_counter(*base);
    timeline_.style_changed(element, pseudo, base, rules_, [&](const DeclarationBlock& keyframe) {
      return cook(element, recipe, &keyframe);
    });
    has_changed |= animate(element, pseudo, base);
  }
  return has_changed;
}

// Gives the part its style for this moment. True if that is a different one.
bool StyleEngine::animate(dom::Element& element, Pseudo pseudo, StyleRef base) {
  ElementData& data = ElementData::of(element);
  StyleRef style = timeline_.animated_style(element, pseudo, std::move(base));
  const Damage damage = damage_between(data.style(pseudo).get(), style.get());
  if (damage == Damage::none) return false;
  data.set_style(pseudo, std::move(style));
  if (damage == Damage::layout) mark_for_layout(element);
  return true;
}

StyleEngine::Recipes StyleEngine::gather(dom::Element& element) const {
  MatchedBlocks browser_blocks = default_rules(document_.is_in_quirks_mode).match(element, notes_of);
  MatchedBlocks author_blocks = rules_.match(element, notes_of);
  Recipes recipes;
  for (std::size_t part = 0; part < recipes.size(); ++part) {
    recipes[part] = {std::move(browser_blocks[part]), std::move(author_blocks[part])};
  }
  recipes[0].hints = presentational_hints(element);
  recipes[0].inline_text = element.attribute_or_empty("style"_name);
  return recipes;
}

StyleRef StyleEngine::cook(dom::Element& element, const Recipe& recipe,
                           const DeclarationBlock* keyframe) const {
  DeclarationBlock hints;
  for (const Hint& hint : recipe.hints) {
    hints.set(hint.property, tokenize(hint.value));
  }
  Cascade cascade{recipe.browser_blocks, recipe.author_blocks, recipe.parent, recipe.is_flex_or_grid_item};
  auto& [normal, important] = cascade.author_blocks;
  normal.insert(normal.begin(), &hints);
  if (!recipe.inline_text.empty()) important.push_back(normal.emplace_back(&inline_style_of(element)));
  if (keyframe != nullptr) normal.push_back(keyframe);
  return make_ref<ComputedStyle>(cascade.compute(surroundings_));
}

StyleRef StyleEngine::style_for_script(dom::Element& element, Pseudo pseudo) {
  if (const StyleRef& kept = ElementData::of(element).style(pseudo)) return kept;
  std::vector<std::pair<dom::Element*, Pseudo>> unstyled;
  if (pseudo != Pseudo::none) unstyled.emplace_back(&element, pseudo);
  dom::Element* styled = &element;
  for (; styled != nullptr && style_of(*styled) == nullptr; styled = styled->parent_element()) {
    unstyled.emplace_back(styled, Pseudo::none);
  }
  StyleRef style = styled == nullptr ? nullptr : ElementData::of(*styled).style(Pseudo::none);
  for (; !unstyled.empty(); unstyled.pop_back()) {
    const auto [next, part] = unstyled.back();
    Recipe recipe = std::move(gather(*next)[static_cast<std::size_t>(part)]);
    recipe.parent = style.get();
    recipe.is_flex_or_grid_item = style && makes_items(*style);
    style = cook(*next, recipe);
  }
  return style;
}

void warm_up() {
  text::warm_up_fonts();
  ComputedStyle::initial();
  default_rules(false);
}

}  // namespace bulkhead::style
