// Keeps the style of every element of a document up to date. A change only marks what it may affect, and
// update() recomputes that much. It belongs to the main thread.
#pragma once

#include <map>
#include <vector>

#include "renderer-process/dom/document.h"
#include "renderer-process/style/cascade/cascade.h"
#include "renderer-process/style/cascade/presentational_hints.h"
#include "renderer-process/style/timeline.h"

namespace bulkhead::style {

// Style, layout and paint all recurse, so an element deeper than this is not displayed. The parser's trees
// are never so deep.
inline constexpr std::size_t kDeepestStyledElement = 520;

class StyleEngine {
 public:
  explicit StyleEngine(dom::Document& document) : document_(document) {}

  // The page's own sheets. Call it again when they, or the viewport, have changed.
  void set_rules(RuleIndex rules, Size viewport);

  void attribute_changed(dom::Element& element, std::string_view name);
  void state_changed(dom::Element& element);
  void children_changed(dom::Node& parent);
  void node_removed(dom::Node& root);
  void advance_animations(TimePoint now);

  // Gives the elements whose style has changed. Those that need layout are also marked for it.
  std::vector<dom::Element*> update();

  // After update(). It is worked out afresh for an element that is not displayed.
  StyleRef style_for_script(dom::Element& element, Pseudo pseudo);

  Timeline& timeline() { return timeline_; }
  bool uses_counters() const { return uses_counters_; }

 private:
  // Elements that have the same parent style and the same declarations share one style.
  struct Recipe {
    RankedBlocks browser_blocks;
    RankedBlocks author_blocks;
    std::vector<Hint> hints;
    std::string_view inline_text;
    const ComputedStyle* parent = nullptr;
    bool is_flex_or_grid_item = false;

    auto operator<=>(const Recipe&) const = default;
  };

  using Recipes = std::array<Recipe, kStyledParts.size()>;

  // What an element's update needs to know of its ancestors'.
  struct Descent {
    StyleRef parent;
    bool is_flex_or_grid_item = false;
    bool parent_changed = false;
    bool restyles_all = false;
    std::size_t depth = 0;
  };

  void update_subtree(dom::Element& element, Descent descent);
  bool restyle(dom::Element& element, const Descent& descent);
  bool animate(dom::Element& element, Pseudo pseudo, StyleRef base);
  Recipes gather(dom::Element& element) const;
  StyleRef cook(dom::Element& element, const Recipe& recipe,
                const DeclarationBlock* keyframe = nullptr) const;
  void forget(dom::Element& root);

  void invalidate(dom::Element& element, bool with_subtree);
  void invalidate_dependents(dom::Element& element);

  dom::Document& document_;
  RuleIndex rules_;
  Surroundings surroundings_;
  Timeline timeline_;
  std::map<Recipe, StyleRef> shared_styles_;  // During one update.
  std::vector<dom::Element*> restyled_;
  bool uses_counters_ = false;
};

// For the zygote: builds the tables and the default rules, so that renderers share them.
void warm_up();

}  // namespace bulkhead::style
