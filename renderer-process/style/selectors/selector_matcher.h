// Tests selectors against elements. A matcher remembers what it has learnt of the tree, so use one for a
// whole walk, and do not change the tree while it lasts. For the main thread.
#pragma once

#include <cstdint>
#include <span>
#include <unordered_map>

#include "renderer-process/dom/element.h"
#include "renderer-process/style/selectors/match_notes.h"
#include "renderer-process/style/selectors/selector.h"

namespace bulkhead::style {

// Where the selectors that are being tested come from:
// https://drafts.csswg.org/css-scoping/#selectors-data-model
struct MatchContext {
  // If they are a shadow tree's, its host. They see it above that tree, and only :host and the like match it.
  const dom::Element* host = nullptr;

  // For ::slotted(), the slot in their tree that shows the element. For ::part(), the host that exposes the
  // element, and the names that it does so by.
  dom::Element* originating = nullptr;
  std::span<const dom::Name> part_names;
};

class SelectorMatcher {
 public:
  // `scope` is what :scope means. `record` is null unless the answers decide styles that will be kept.
  explicit SelectorMatcher(const dom::Node& scope, MatchRecord* record = nullptr);

  // It starts as that of the tree that `scope` is in.
  void set_context(const MatchContext& context) { context_ = context; }

  // Whatever its pseudo-element is.
  bool matches(ComplexSelector selector, dom::Element& element);

  // A selector with a pseudo-element matches nothing here.
  bool matches_any(const SelectorList& selectors, dom::Element& element);

  // Searches the tree, whatever the record holds.
  bool evaluate_has(const SimpleSelector& has, dom::Element& anchor);

  // A measure of the work done: each compound tested, and each sibling counted.
  std::uint64_t steps() const { return steps_; }

 private:
  // How far a failure reaches. Giving up early keeps "a a a b" and "a ~ a ~ b" from being exponential.
  enum class Outcome { failed_for_all_siblings, failed, failed_for_all_ancestors, matched };

  // A question about an element, and about all the siblings beyond it or all its descendants.
  struct Question {
    bool operator==(const Question&) const = default;

    const void* topic;  // The combinator that leads to them, or the arguments of an :nth-*().
    const dom::Element* element = nullptr;
    const char* type = nullptr;  // For :nth-of-type().
  };
  struct HashQuestion {
    std::size_t operator()(const Question& question) const;
  };

  // What one sibling adds to a walk's answer, and whether the walk ends with it.
  struct Contribution {
    int amount;
    bool is_final;
  };

  const SimpleSelector* match_compound(const SimpleSelector* first, dom::Element& element);
  Outcome match_leftwards(const SimpleSelector* first, dom::Element& element);
  bool match_rightwards(const SimpleSelector* first, dom::Element& element);
  bool holds(const SimpleSelector& simple, dom::Element& element);
  bool holds_on_host(const SimpleSelector& simple, dom::Element& host);
  dom::Element* parent_in_context(const dom::Element& element) const;
  bool holds_nth(const SimpleSelector& simple, dom::Element& element);
  bool holds_has(const SimpleSelector& has, dom::Element& anchor);
  bool holds_empty(dom::Element& element);
  int count_siblings(const SimpleSelector& simple, dom::Element& element);

  template <typename Visit>
  int walk_siblings(Question question, dom::Element& start, bool goes_forwards, const Visit& visit);

  void note_sibling_combinator(dom::Element& element, Combinator combinator);
  void note_nth(dom::Element& element, const SelectorArguments& arguments);

  const dom::Node& scope_;
  MatchRecord* record_;
  MatchContext context_;
  std::unordered_map<Question, int, HashQuestion> answers_;
  std::uint64_t steps_ = 0;
};

// https://drafts.csswg.org/selectors/#the-empty-pseudo
bool is_empty(const dom::Element& element);

}  // namespace bulkhead::style
