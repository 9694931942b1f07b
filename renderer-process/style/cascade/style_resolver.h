// Works out an element's style from the rules that match it. Elements that have the same parent style and
// match the same rules go through the cascade once. For the main thread.
#pragma once

#include <unordered_map>
#include <vector>

#include "renderer-process/style/cascade/cascade.h"
#include "renderer-process/style/cascade/presentational_hints.h"
#include "renderer-process/style/cascade/query_containers.h"
#include "renderer-process/style/cascade/rule_set.h"
#include "renderer-process/style/cascade/shadow_rules.h"
#include "renderer-process/style/properties/style_pool.h"

namespace bulkhead::style {

// The rules that match an element and its pseudo-elements, from the weakest to the strongest.
struct MatchResult {
  // Those of another tree than the element's own: see foreign_contexts.h.
  struct Foreign {
    const RuleSet* set;
    bool is_outer;
    std::vector<MatchedRule> rules;
  };

  std::vector<MatchedRule> browser_rules;
  const RuleSet* author_set = nullptr;  // Of the element's own tree.
  std::vector<MatchedRule> author_rules;
  std::vector<Foreign> foreign;
};

struct StyleRequest {
  const dom::Element& element;
  Pseudo pseudo;
  const MatchResult& matched;
  const StyleRef& parent;  // Null for the root.
  bool is_flex_or_grid_item;

  // The `style` attribute as scripts have edited it. If this is null, the attribute is parsed when needed.
  const DeclarationBlock* inline_style = nullptr;
  const DeclarationBlock* keyframe = nullptr;
};

class StyleResolver {
 public:
  explicit StyleResolver(const dom::Document& document) : document_(document) {}

  const RuleSet& browser_rules() const;
  const RuleSet& author_rules() const { return author_rules_; }
  RuleSetChange set_author_rules(std::span<const StyleSheet* const> sheets, Size viewport);
  QueryContainers& containers() { return containers_; }
  const PropertyRegistry& registered_properties() const { return surroundings_.registered_properties; }
  float root_font_size() const { return surroundings_.root_font_size; }

  // False if a script has already registered that name.
  bool register_property(std::string name, PropertyRegistration registration);

  // The page's rules for the tree that the element is in.
  const RuleSet& rules_for(const dom::Element& element) const;

  // Of the sets that may have named the first of a style's animations, the one that has its @keyframes.
  const RuleSet& keyframes_for(const dom::Element& element, const ComputedStyle* style) const;

  const ShadowRules& shadow_rules() const { return shadow_rules_; }
  void expire_shadow_rules() { shadow_rules_.expire(); }

  // Each gives whether the value has changed.
  bool set_shadow_sheets(dom::ShadowRoot& tree, std::span<const StyleSheet* const> sheets);
  bool set_viewport(Size viewport);
  bool set_root_font_size(float size);
  bool set_base_url(Url url);
  bool set_web_fonts(const std::shared_ptr<const text::FontCollection>& web_fonts);

  // `ancestors` has the keys of the element's ancestors, and may be null.
  void match(dom::Element& element, SelectorMatcher& matcher, const KeyFilter* ancestors,
             MatchResult& result) const;

  // A pseudo-element that is given no `content` is not displayed, whatever else it is given.
  bool declares_content(const MatchResult& matched, Pseudo pseudo) const;

  StyleRef resolve(const StyleRequest& request);

  void shed();
  std::size_t bytes() const;
  std::uint64_t cascades_run() const { return cascades_run_; }

 private:
  // A stretch of CascadeInputs::rules.
  struct ForeignRun {
    bool operator==(const ForeignRun&) const = default;

    const RuleSet* set;
    bool is_outer;
    std::size_t count;
  };

  // All that an element's style depends on, besides the surroundings.
  struct CascadeInputs {
    bool operator==(const CascadeInputs&) const = default;

    StyleRef parent;
    std::vector<RulePosition> rules;  // The browser's, those of other trees, and those of its own.
    std::uint32_t browser_rule_count = 0;
    std::vector<ForeignRun> foreign_runs;
    const RuleSet* author_set = nullptr;
    bool is_flex_or_grid_item = false;
    std::optional<Size> container;
    dom::Name inline_text;
    std::vector<Hint> hints;
  };
  struct HashInputs {
    std::size_t operator()(const CascadeInputs& inputs) const;
  };

  void apply_container_queries(const RuleSet& rules, const dom::Element& element,
                               std::vector<MatchedRule>& matched) const;
  void gather_inputs(const StyleRequest& request);
  StyleRef run_cascade(const StyleRequest& request);
  bool clear_cache_if(bool has_changed);

  const dom::Document& document_;
  RuleSet author_rules_;
  ShadowRules shadow_rules_;
  Surroundings surroundings_;
  QueryContainers containers_;
  StylePool pool_;
  CascadeInputs inputs_;  // Of the latest request. Reusing it saves an allocation for each element.
  std::unordered_map<CascadeInputs, StyleRef, HashInputs> cache_;  // Chromium's matched properties cache.
  std::uint64_t cascades_run_ = 0;
};

}  // namespace bulkhead::style
