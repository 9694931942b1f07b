// Keeps the style of every element of a document up to date. A change only marks what it may affect
// (style_invalidator.h), and update() recomputes that much. It belongs to the main thread.
#pragma once

#include <span>
#include <vector>

#include "renderer-process/dom/document.h"
#include "renderer-process/style/cascade/style_resolver.h"
#include "renderer-process/style/style_invalidator.h"
#include "renderer-process/style/timeline.h"

namespace bulkhead::style {

// Style, layout and paint all recurse, so an element deeper than this is not displayed. The parser's trees
// are never so deep.
inline constexpr std::size_t kDeepestStyledElement = 520;

// The work that an engine has done since it was made.
struct StyleStatistics {
  std::uint64_t elements_visited = 0;
  std::uint64_t elements_restyled = 0;
  std::uint64_t selector_steps = 0;
  std::uint64_t cascades_run = 0;
  std::uint64_t shadow_rule_sets_built = 0;
  std::uint64_t passes_over_all_rules = 0;
};

class StyleEngine {
 public:
  explicit StyleEngine(dom::Document& document)
      : document_(document), resolver_(document), invalidator_(document, resolver_) {}

  // The page's enabled sheets, in order. Call it again when they, or the viewport, have changed.
  void set_sheets(std::span<const StyleSheet* const> sheets, Size viewport);
  void set_web_fonts(const std::shared_ptr<const text::FontCollection>& web_fonts) {
    if (resolver_.set_web_fonts(web_fonts)) invalidator_.invalidate_everything();
  }

  // The same for a connected shadow tree. After set_sheets(), call it for every such tree that has sheets.
  void set_shadow_sheets(dom::ShadowRoot& tree, std::span<const StyleSheet* const> sheets);

  // What has changed in the document. These run no script.
  void attribute_changed(dom::Element& element, const dom::Name& name, const dom::Name& old_value) {
    invalidator_.attribute_changed(element, name, old_value);
  }
  void state_changed(dom::Element& element) { invalidator_.state_changed(element); }
  void node_inserted(dom::Node& root) { invalidator_.node_inserted(root); }
  void node_will_be_removed(dom::Node& root) { invalidator_.node_will_be_removed(root); }
  void node_removed(dom::Node& root);
  void children_changed(dom::Node& parent);
  void flat_children_changed(dom::Element& parent);
  void flat_parent_changed(dom::Element& element) { forget(element); }
  void advance_animations(TimePoint now);

  // A script has changed the clock or the timing of one of the element's animations, or else its keyframes.
  void playback_changed(dom::Element& element) { invalidator_.mark_for_animating(element); }
  void keyframes_changed(dom::Element& element) { invalidator_.invalidate_element(element); }

  // False if a script has already registered that name.
  bool register_property(std::string name, PropertyRegistration registration);

  // While it has any, style depends on layout. After each layout, call measure_containers(); while that gives
  // true, update, lay out and measure again. Then call containers_settled().
  bool has_containers() { return !resolver_.containers().empty(); }
  bool measure_containers(const QueryContainers::Measure& measure);
  void containers_settled() { timeline_.starts_transitions = true; }

  // Gives the elements whose style has changed. Those that need layout are also marked for it.
  std::vector<dom::Element*> update();

  // After update(). It is worked out afresh for an element that is not displayed.
  StyleRef style_for_script(dom::Element& element, Pseudo pseudo);

  // What the element's style would be if it inherited from `parent`, as the copy that SVG's <use> shows does.
  StyleRef style_under(dom::Element& element, const StyleRef& parent);

  // Frees the tables and caches, which are made again on demand. Elements keep their styles and animations,
  // since a later transition must start from them.
  void shed();

  // For a document that is shutting down: lets go of its rules, and owes no more animation events.
  void stop();

  // What this document alone holds. shared_bytes() has the rest.
  std::size_t bytes() const { return resolver_.bytes() + invalidator_.bytes(); }

  StyleStatistics statistics() const;
  std::span<const RuleRef> font_faces() const { return resolver_.author_rules().font_faces(); }
  Timeline& timeline() { return timeline_; }
  bool uses_counters() const { return uses_counters_; }

 private:
  // What an element's update needs to know of its ancestors'.
  struct Descent {
    SelectorMatcher& matcher;
    StyleRef parent;
    bool is_flex_or_grid_item = false;
    bool restyles_children = false;
    bool restyles_all = false;
    const KeyFilter* restyles_keyed = nullptr;  // Any element that has one of these keys.
    KeyFilter ancestors;
    std::size_t depth = 0;
  };

  void update_children(dom::Node& parent, const Descent& descent);
  void update_subtree(dom::Element& element, const Descent& descent);
  bool restyle(dom::Element& element, const Descent& descent);
  void restyle_backdrop(dom::Element& element);
  bool restyle_painted_parts(dom::Element& element);
  bool restyle_part(const StyleRequest& request, dom::Element& element, const StyleRef& base);
  bool animate(dom::Element& element, Pseudo pseudo, StyleRef base);
  void stop_displaying(dom::Element& element);
  void forget(dom::Element& root);

  dom::Document& document_;
  StyleResolver resolver_;
  StyleInvalidator invalidator_;
  Timeline timeline_{resolver_.registered_properties()};
  StyleStatistics statistics_;
  bool uses_counters_ = false;

  // During one update.
  MatchResult matched_;
  std::vector<dom::Element*> path_to_only_mark_;  // From the root. Empty if several elements are marked.
  std::vector<dom::Element*> restyled_;
};

// The memory of this process's style sheets and ElementData.
std::size_t shared_bytes();

// For the zygote, so that renderers share what these build. The first builds the tables and the default
// rules, and uses no font. The second must come after text::warm_up_fonts().
void warm_up_rules();
void warm_up_initial_style();

}  // namespace bulkhead::style
