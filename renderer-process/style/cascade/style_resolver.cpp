#include "renderer-process/style/cascade/style_resolver.h"

#include <boost/container_hash/hash.hpp>

#include <algorithm>

#include "renderer-process/dom/document.h"
#include "renderer-process/dom/flat_tree.h"
#include "renderer-process/style/cascade/foreign_contexts.h"

namespace bulkhead::style {
namespace {

// Most pages have fewer distinct cases than this. One that makes new ones for ever starts the cache afresh.
constexpr std::size_t kMostCachedCascades = 2048;

void match_in(const RuleSet& rules, dom::Element& element, Subject subject, SelectorMatcher& matcher,
              const KeyFilter* ancestors, std::vector<MatchedRule>& matched) {
  matched.clear();
  rules.index().match(element, subject, matcher, ancestors, matched);
  std::ranges::sort(matched, {}, [&](const MatchedRule& rule) {
    return std::tuple(rules.rule_at(rule.position).layer, rule.specificity, rule.position);
  });
}

PropertyRegistry::Registrations registrations_of(const RuleSet& rules) {
  PropertyRegistry::Registrations registrations;
  for (const RuleRef& rule : rules.property_rules()) {
    registrations.insert_or_assign(rule->name(), *PropertyRegistration::of_rule(rule->declarations()));
  }
  return registrations;
}

std::vector<LayeredBlock> blocks_at(std::span<const RulePosition> positions, const RuleSet& rules) {
  std::vector<LayeredBlock> blocks;
  blocks.reserve(positions.size());
  for (const RulePosition position : positions) {
    const ActiveRule& active = rules.rule_at(position);
    blocks.push_back({&active.rule->declarations(), active.layer});
  }
  return blocks;
}

}  // namespace

std::size_t StyleResolver::HashInputs::operator()(const CascadeInputs& inputs) const {
  std::size_t hash = boost::hash_range(inputs.rules.begin(), inputs.rules.end());
  boost::hash_combine(hash, inputs.parent.get());
  boost::hash_combine(hash, inputs.author_set);
  boost::hash_combine(hash, inputs.inline_text.hash());
  for (const Hint& hint : inputs.hints) {
    boost::hash_combine(hash, hint.value);
  }
  return hash;
}

const RuleSet& StyleResolver::browser_rules() const {
  return default_rules(document_.is_in_quirks_mode);
}

bool StyleResolver::clear_cache_if(bool has_changed) {
  if (has_changed) cache_.clear();
  return has_changed;
}

RuleSetChange StyleResolver::set_author_rules(std::span<const StyleSheet* const> sheets, Size viewport) {
  const RuleSetChange change = author_rules_.update(sheets, viewport);
  if (change.changes_property_rules)
    surroundings_.registered_properties.set_declared(registrations_of(author_rules_));
  clear_cache_if(!change.is_empty());
  return change;
}

bool StyleResolver::register_property(std::string name, PropertyRegistration registration) {
  return clear_cache_if(surroundings_.registered_properties.add(std::move(name), std::move(registration)));
}

const RuleSet& StyleResolver::rules_for(const dom::Element& element) const {
  const dom::ShadowRoot* tree = element.containing_shadow_root();
  if (tree == nullptr) return author_rules_;
  static const RuleSet none;
  const RuleSet* rules = ShadowRules::of(*tree);
  return rules != nullptr ? *rules : none;
}

// The standard asks the tree of the rule that gave the name:
// https://drafts.csswg.org/css-scoping/#shadow-names
const RuleSet& StyleResolver::keyframes_for(const dom::Element& element, const ComputedStyle* style) const {
  if (style == nullptr || style->animation_name().empty()) return author_rules_;
  const auto has_them = [&](const RuleSet& rules) {
    return rules.keyframes_named(style->animation_name().items().front()) != nullptr;
  };
  for (const ForeignContext& context : foreign_contexts_of(element, author_rules_)) {
    if (has_them(*context.rules)) return *context.rules;
  }
  for (const dom::Element* at = &element; at->is_in_shadow_tree();
       at = at->containing_shadow_root()->host()) {
    if (has_them(rules_for(*at))) return rules_for(*at);
  }
  return author_rules_;
}

bool StyleResolver::set_shadow_sheets(dom::ShadowRoot& tree, std::span<const StyleSheet* const> sheets) {
  const std::uint64_t changes_before = shadow_rules_.changes();
  const bool has_changed = shadow_rules_.set_sheets(tree, sheets, surroundings_.viewport);
  clear_cache_if(shadow_rules_.changes() != changes_before);
  return has_changed;
}

bool StyleResolver::set_viewport(Size viewport) {
  return clear_cache_if(std::exchange(surroundings_.viewport, viewport) != viewport);
}

bool StyleResolver::set_root_font_size(float size) {
  return clear_cache_if(std::exchange(surroundings_.root_font_size, size) != size);
}

bool StyleResolver::set_web_fonts(const std::shared_ptr<const text::FontCollection>& web_fonts) {
  return clear_cache_if(std::exchange(surroundings_.web_fonts, web_fonts) != web_fonts);
}

bool StyleResolver::set_base_url(Url url) {
  std::swap(surroundings_.base_url, url);
  return clear_cache_if(surroundings_.base_url.href() != url.href());
}

void StyleResolver::match(dom::Element& element, SelectorMatcher& matcher, const KeyFilter* ancestors,
                          MatchResult& result) const {
  const dom::ShadowRoot* tree = element.containing_shadow_root();
  matcher.set_context({});
  match_in(browser_rules(), element, Subject::member, matcher, ancestors, result.browser_rules);
  if (tree != nullptr) matcher.set_context({tree->host()});
  result.author_set = &rules_for(element);
  match_in(*result.author_set, element, Subject::member, matcher, ancestors, result.author_rules);
  apply_container_queries(*result.author_set, element, result.author_rules);

  result.foreign.clear();
  if (tree == nullptr && !element.is_shadow_host() && !dom::is_child_of_host(element)) return;
  for (const ForeignContext& context : foreign_contexts_of(element, author_rules_)) {
    MatchResult::Foreign foreign{context.rules, context.subject == Subject::part};
    matcher.set_context({context.host, context.originating, context.part_names});
    match_in(*context.rules, element, context.subject, matcher, ancestors, foreign.rules);
    apply_container_queries(*context.rules, element, foreign.rules);
    if (!foreign.rules.empty()) result.foreign.push_back(std::move(foreign));
  }
  matcher.set_context({});
}

void StyleResolver::apply_container_queries(const RuleSet& rules, const dom::Element& element,
                                            std::vector<MatchedRule>& matched) const {
  if (rules.container_queries().empty()) return;
  std::erase_if(matched, [&](const MatchedRule& rule) {
    return !containers_.matches(rules.container_queries(), rules.rule_at(rule.position).container, element,
                                rule.pseudo);
  });
}

bool StyleResolver::declares_content(const MatchResult& matched, Pseudo pseudo) const {
  const auto any_declares = [&](const std::vector<MatchedRule>& list, const RuleSet& rules) {
    return std::ranges::any_of(list, [&](const MatchedRule& rule) {
      return rule.pseudo == pseudo &&
             rules.rule_at(rule.position).rule->declarations().has(PropertyId::content);
    });
  };
  return any_declares(matched.author_rules, *matched.author_set) ||
         std::ranges::any_of(matched.foreign,
                             [&](const auto& each) { return any_declares(each.rules, *each.set); }) ||
         any_declares(matched.browser_rules, browser_rules());
}

StyleRef StyleResolver::resolve(const StyleRequest& request) {
  gather_inputs(request);
  // What a script writes into `style` is seldom seen twice.
  if (request.inline_style != nullptr || request.keyframe != nullptr) return run_cascade(request);
  if (const auto found = cache_.find(inputs_); found != cache_.end()) return found->second;
  clear_cache_if(cache_.size() == kMostCachedCascades);
  return cache_.emplace(inputs_, run_cascade(request)).first->second;
}

void StyleResolver::gather_inputs(const StyleRequest& request) {
  const auto take = [&](const std::vector<MatchedRule>& matched) {
    for (const MatchedRule& rule : matched) {
      if (rule.pseudo == request.pseudo) inputs_.rules.push_back(rule.position);
    }
  };
  inputs_.rules.clear();
  take(request.matched.browser_rules);
  inputs_.browser_rule_count = static_cast<std::uint32_t>(inputs_.rules.size());
  inputs_.foreign_runs.clear();
  for (const MatchResult::Foreign& foreign : request.matched.foreign) {
    const std::size_t before = inputs_.rules.size();
    take(foreign.rules);
    inputs_.foreign_runs.push_back({foreign.set, foreign.is_outer, inputs_.rules.size() - before});
  }
  take(request.matched.author_rules);
  inputs_.author_set = request.matched.author_set;
  inputs_.parent = request.parent;
  inputs_.is_flex_or_grid_item = request.is_flex_or_grid_item;
  inputs_.container = containers_.size_for_units(request.element, request.pseudo, surroundings_.viewport);

  const bool is_element = request.pseudo == Pseudo::none;
  const dom::Name* inline_text = is_element ? request.element.style_attribute() : nullptr;
  inputs_.inline_text = inline_text != nullptr ? *inline_text : dom::Name();
  inputs_.hints = is_element ? presentational_hints(request.element) : std::vector<Hint>();
}

StyleRef StyleResolver::run_cascade(const StyleRequest& request) {
  ++cascades_run_;
  DeclarationBlock hints;
  for (const Hint& hint : inputs_.hints) {
    hints.set(hint.property, tokenize(hint.value));
  }
  DeclarationBlock attribute(nullptr, document_.is_in_quirks_mode);
  if (request.inline_style == nullptr) attribute.add_all(inputs_.inline_text);

  const std::span<const RulePosition> positions = inputs_.rules;
  Cascade cascade{.browser_blocks = blocks_at(positions.first(inputs_.browser_rule_count), browser_rules()),
                  .presentational_hints = &hints,
                  .inline_style = request.inline_style != nullptr ? request.inline_style : &attribute,
                  .keyframe = request.keyframe,
                  .parent = request.parent.get(),
                  .is_flex_or_grid_item = request.is_flex_or_grid_item,
                  .container = inputs_.container};
  std::span<const RulePosition> rest = positions.subspan(inputs_.browser_rule_count);
  for (const ForeignRun& run : inputs_.foreign_runs) {
    (run.is_outer ? cascade.outer_contexts : cascade.inner_contexts)
        .push_back(blocks_at(rest.first(run.count), *run.set));
    rest = rest.subspan(run.count);
  }
  cascade.author_blocks = blocks_at(rest, *inputs_.author_set);
  return pool_.intern(cascade.compute(surroundings_));
}

void StyleResolver::shed() {
  cache_ = decltype(cache_)();
  inputs_ = {};
  pool_.drop_unused();
  author_rules_.shed();
  shadow_rules_.shed();
}

std::size_t StyleResolver::bytes() const {
  constexpr std::size_t kBytesPerEntry =
      sizeof(CascadeInputs) + 4 * sizeof(void*);  // With a node and a bucket.
  std::size_t sum = author_rules_.bytes() + shadow_rules_.bytes() + pool_.bytes();
  for (const auto& [inputs, style] : cache_) {
    sum += kBytesPerEntry + inputs.rules.size() * sizeof(RulePosition) + inputs.hints.size() * sizeof(Hint);
  }
  return sum;
}

}  // namespace bulkhead::style
