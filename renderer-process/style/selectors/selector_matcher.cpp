#include "renderer-process/style/selectors/selector_matcher.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "common/text.h"
#include "renderer-process/dom/character_data.h"
#include "renderer-process/dom/custom_elements.h"
#include "renderer-process/dom/shadow_root.h"
#include "renderer-process/style/selectors/state_pseudo_classes.h"

namespace bulkhead::style {
namespace {

// https://html.spec.whatwg.org/multipage/semantics-other.html#case-sensitivity-of-selectors
bool matches_in_quirks_mode(const dom::Element& element, std::span<const dom::Name> names,
                            const dom::Name& wanted) {
  return element.document().is_in_quirks_mode && std::ranges::any_of(names, [&](const dom::Name& name) {
           return equals_ignoring_case(name, wanted);
         });
}

using dom::Element;
using Kind = SimpleSelector::Kind;

// A walk along siblings stores its answer at every so many of them. Later walks then take about this many
// steps, not the length of the list, and a short list stores nothing.
constexpr int kSiblingsPerAnswer = 16;

bool value_matches(AttributeTest::Match match, std::string_view actual, std::string_view wanted) {
  using Match = AttributeTest::Match;
  switch (match) {
    case Match::present:
      return true;
    case Match::equals:
      return actual == wanted;
    case Match::has_word:
      return std::ranges::count(split(actual), wanted) > 0;
    case Match::language_prefix:
      return actual.starts_with(wanted) && (actual.size() == wanted.size() || actual[wanted.size()] == '-');
    case Match::starts_with:
      return !wanted.empty() && actual.starts_with(wanted);
    case Match::ends_with:
      return !wanted.empty() && actual.ends_with(wanted);
    case Match::contains:
      return !wanted.empty() && actual.find(wanted) != std::string_view::npos;
  }
  return false;
}

bool attribute_matches(const SimpleSelector& simple, const Element& element) {
  const AttributeTest& test = simple.arguments->attribute;
  const dom::Name& name = element.is_html() ? test.html_name : simple.name;
  for (const dom::Attribute& attribute : element.attributes()) {
    const bool is_named = attribute.namespace_uri.empty()
                              ? attribute.name == name
                              : test.is_in_any_namespace && attribute.local_name() == name.view();
    if (is_named &&
        (test.ignores_case ? value_matches(test.match, to_ascii_lower(attribute.value.view()), test.value)
                           : value_matches(test.match, attribute.value, test.value)))
      return true;
  }
  return false;
}

bool language_matches(const dom::Name& prefix, const Element& element) {
  for (const Element* at = &element; at != nullptr; at = dom::parent_element_or_host(*at)) {
    if (const dom::Name* language = at->attribute("lang"_name))
      return value_matches(AttributeTest::Match::language_prefix, to_ascii_lower(language->view()), prefix);
  }
  return false;
}

bool is_root(const Element& element) {
  return element.parent() != nullptr && element.parent()->type() == dom::Node::Type::document;
}

Element* sibling_of(const Element& element, bool is_next) {
  return is_next ? element.next_element_sibling() : element.previous_element_sibling();
}

void raise_to(std::uint8_t& affected, int count) {
  affected = static_cast<std::uint8_t>(std::clamp<int>(count, affected, MatchNotes::kAllSiblings));
}

}  // namespace

bool is_empty(const Element& element) {
  for (const dom::Node* child = element.first_child(); child != nullptr; child = child->next_sibling()) {
    if (child->type() == dom::Node::Type::element) return false;
    if (child->is_text() && !static_cast<const dom::Text*>(child)->data().empty()) return false;
  }
  return true;
}

SelectorMatcher::SelectorMatcher(const dom::Node& scope, MatchRecord* record)
    : scope_(scope), record_(record) {
  if (const dom::ShadowRoot* tree = scope.containing_shadow_root()) context_.host = tree->host();
}

std::size_t SelectorMatcher::HashQuestion::operator()(const Question& question) const {
  const std::hash<const void*> hash;
  return hash(question.element) ^ (hash(question.topic) << 7) ^ hash(question.type);
}

bool SelectorMatcher::matches(ComplexSelector selector, Element& element) {
  return match_leftwards(&selector.first(), element) == Outcome::matched;
}

bool SelectorMatcher::matches_any(const SelectorList& selectors, Element& element) {
  for (const ComplexSelector selector : selectors) {
    if (selector.pseudo() == Pseudo::none && matches(selector, element)) return true;
  }
  return false;
}

// Adds up what `visit` gives for each sibling beyond `start`.
template <typename Visit>
int SelectorMatcher::walk_siblings(Question question, Element& start, bool goes_forwards,
                                   const Visit& visit) {
  struct Waypoint {
    const Element* element;
    int sum_before;
  };
  std::vector<Waypoint> waypoints;
  Waypoint latest{sibling_of(start, goes_forwards), 0};
  int sum = 0;
  int distance = 0;
  for (Element* at = &start; (at = sibling_of(*at, goes_forwards)) != nullptr;) {
    question.element = at;
    if (const auto known = answers_.find(question); known != answers_.end()) {
      sum += known->second;
      break;
    }
    if (++distance % kSiblingsPerAnswer == 0) waypoints.push_back(std::exchange(latest, {at, sum}));
    const Contribution contribution = visit(*at);
    sum += contribution.amount;
    if (contribution.is_final) break;
  }
  for (const Waypoint& waypoint : waypoints) {
    question.element = waypoint.element;
    answers_.emplace(question, sum - waypoint.sum_before);
  }
  return sum;
}

// The compound's last part if the element matches them all, and otherwise null.
const SimpleSelector* SelectorMatcher::match_compound(const SimpleSelector* first, Element& element) {
  ++steps_;
  if (&element == context_.host) [[unlikely]] {
    for (const SimpleSelector* part = first; holds_on_host(*part, element); ++part) {
      if (part->combinator != Combinator::same_compound)
        return part->combinator == Combinator::end ? part : nullptr;
    }
    return nullptr;
  }
  for (const SimpleSelector* part = first; holds(*part, element); ++part) {
    if (part->combinator != Combinator::same_compound) return part;
  }
  return nullptr;
}

// https://drafts.csswg.org/css-scoping/#host-element-in-tree
bool SelectorMatcher::holds_on_host(const SimpleSelector& simple, Element& host) {
  if (simple.kind == Kind::is || simple.kind == Kind::where) return holds(simple, host);
  if (simple.kind != Kind::host && simple.kind != Kind::host_context) return false;
  if (simple.arguments->selectors.empty()) return true;
  // The argument sees the host as the ordinary element that it is in its own tree.
  const MatchContext inner = std::exchange(context_, {});
  bool matched = false;
  for (Element* at = &host; at != nullptr && !matched;
       at = simple.kind == Kind::host ? nullptr : dom::parent_element_or_host(*at)) {
    matched = matches_any(simple.arguments->selectors, *at);
  }
  context_ = inner;
  return matched;
}

Element* SelectorMatcher::parent_in_context(const Element& element) const {
  if (context_.host == nullptr) return element.parent_element();
  return &element == context_.host ? nullptr : dom::parent_element_or_host(element);
}

// A selector is matched from its right end, as that rules out most elements soonest.
SelectorMatcher::Outcome SelectorMatcher::match_leftwards(const SimpleSelector* first, Element& element) {
  const SimpleSelector* last = match_compound(first, element);
  if (last == nullptr) return Outcome::failed;
  if (last->combinator == Combinator::end) return Outcome::matched;
  const SimpleSelector* rest = last + 1;

  if (last->combinator == Combinator::originating) return match_leftwards(rest, *context_.originating);
  if (!is_sibling_combinator(last->combinator)) {
    for (Element* above = parent_in_context(element); above != nullptr; above = parent_in_context(*above)) {
      const Outcome outcome = match_leftwards(rest, *above);
      if (outcome == Outcome::matched || outcome == Outcome::failed_for_all_ancestors) return outcome;
      if (last->combinator == Combinator::child) return Outcome::failed_for_all_siblings;
    }
    return Outcome::failed_for_all_ancestors;
  }

  note_sibling_combinator(element, last->combinator);
  if (last->combinator == Combinator::next_sibling) {
    Element* previous = element.previous_element_sibling();
    return previous == nullptr ? Outcome::failed_for_all_siblings : match_leftwards(rest, *previous);
  }
  // The walk's sum is the first outcome that settles the matter, or zero: failed_for_all_siblings.
  return static_cast<Outcome>(walk_siblings({last}, element, false, [&](Element& sibling) {
    const Outcome outcome = match_leftwards(rest, sibling);
    return outcome == Outcome::failed ? Contribution{0, false}
                                      : Contribution{static_cast<int>(outcome), true};
  }));
}

// For the selectors in :has(), which lead away from their anchor.
bool SelectorMatcher::match_rightwards(const SimpleSelector* first, Element& element) {
  const SimpleSelector* last = match_compound(first, element);
  if (last == nullptr || last->combinator == Combinator::end) return last != nullptr;
  const auto matches_rest = [&](Element& candidate) { return match_rightwards(last + 1, candidate); };
  const Question question{last, &element};
  switch (last->combinator) {
    case Combinator::child:
      for (Element* child = element.first_element_child(); child != nullptr;
           child = child->next_element_sibling()) {
        if (matches_rest(*child)) return true;
      }
      return false;
    case Combinator::next_sibling:
      return element.next_element_sibling() != nullptr && matches_rest(*element.next_element_sibling());
    case Combinator::later_sibling:
      return walk_siblings(question, element, true, [&](Element& sibling) {
               const bool matched = matches_rest(sibling);
               return Contribution{matched ? 1 : 0, matched};
             }) != 0;
    default:
      if (const auto known = answers_.find(question); known != answers_.end()) return known->second != 0;
      return answers_.emplace(question, element.find_descendant(matches_rest) != nullptr).first->second != 0;
  }
}

bool SelectorMatcher::holds(const SimpleSelector& simple, Element& element) {
  switch (simple.kind) {
    case Kind::any:
      return true;
    case Kind::type:
      return element.local_name() == simple.name;
    case Kind::mixed_case_type:
      return element.is_html() ? equals_ignoring_case(element.local_name(), simple.name)
                               : element.local_name() == simple.name;
    case Kind::namespace_:
      return element.namespace_uri() == simple.name;
    case Kind::id:
      return element.id() == simple.name || matches_in_quirks_mode(element, {&element.id(), 1}, simple.name);
    case Kind::class_:
      return element.has_class(simple.name) ||
             matches_in_quirks_mode(element, element.classes(), simple.name);
    case Kind::attribute:
      return attribute_matches(simple, element);
    case Kind::language:
      return language_matches(simple.name, element);
    case Kind::state:
      return is_in_state(element, simple.state);
    case Kind::root:
      return is_root(element);
    case Kind::scope:
      return scope_.type() == dom::Node::Type::document ? is_root(element) : &element == &scope_;
    case Kind::empty:
      return holds_empty(element);
    case Kind::nth:
      return holds_nth(simple, element);
    case Kind::is:
    case Kind::where:
      return matches_any(simple.arguments->selectors, element);
    case Kind::not_:
      return !matches_any(simple.arguments->selectors, element);
    case Kind::has:
      return holds_has(simple, element);
    case Kind::custom_state:
      return dom::custom_element_of(element) != nullptr &&
             dom::custom_element_of(element)->has_custom_state(simple.name);
    case Kind::host:
    case Kind::host_context:
      return false;
    case Kind::slotted:
      return context_.originating != nullptr && matches_any(simple.arguments->selectors, element);
    case Kind::part:
      return std::ranges::all_of(simple.name.tokens(), [&](const dom::Name& name) {
        return std::ranges::find(context_.part_names, name) != context_.part_names.end();
      });
  }
  return false;
}

bool SelectorMatcher::holds_empty(Element& element) {
  const bool result = is_empty(element);
  if (record_ != nullptr) {
    MatchNotes& notes = record_->notes_of(element);
    notes.emptiness_was_tested = true;
    notes.was_empty = result;
  }
  return result;
}

bool SelectorMatcher::holds_nth(const SimpleSelector& simple, Element& element) {
  const SelectorArguments& arguments = *simple.arguments;
  note_nth(element, arguments);
  if (!arguments.selectors.empty() && !matches_any(arguments.selectors, element)) return false;
  const std::int64_t distance = std::int64_t{1} + count_siblings(simple, element) - arguments.nth.offset;
  const int step = arguments.nth.step;
  return step == 0 ? distance == 0 : distance % step == 0 && distance / step >= 0;
}

// Those that come before the element in an :nth-*() selector's count. It may stop once there are too many.
int SelectorMatcher::count_siblings(const SimpleSelector& simple, Element& element) {
  const NthTest& nth = simple.arguments->nth;
  const SelectorList& among = simple.arguments->selectors;
  const auto counts = [&](Element& sibling) {
    ++steps_;
    return (!nth.of_type || sibling.local_name() == element.local_name()) &&
           (among.empty() || matches_any(among, sibling));
  };
  if (nth.step > 0 || nth.offset > kSiblingsPerAnswer) {
    const Question question{simple.arguments.get(), nullptr,
                            nth.of_type ? element.local_name().view().data() : nullptr};
    return walk_siblings(question, element, nth.from_end,
                         [&](Element& sibling) { return Contribution{counts(sibling) ? 1 : 0, false}; });
  }
  int count = 0;
  for (Element* at = &element; count < nth.offset && (at = sibling_of(*at, nth.from_end)) != nullptr;) {
    if (counts(*at)) ++count;
  }
  return count;
}

bool SelectorMatcher::holds_has(const SimpleSelector& has, Element& anchor) {
  if (record_ == nullptr) return evaluate_has(has, anchor);
  std::vector<HasResult>& results = record_->has_results[&anchor];
  if (const auto known = std::ranges::find(results, &has, &HasResult::selector); known != results.end())
    return known->matched;
  record_->notes_of(anchor).is_has_anchor = true;
  for (const ComplexSelector selector : has.arguments->selectors) {
    if (is_sibling_combinator(selector.first().combinator) && dom::parent_element_or_host(anchor) != nullptr)
      record_->notes_of(*dom::parent_element_or_host(anchor)).has_looked_at_later_children = true;
  }
  results.push_back({&has, evaluate_has(has, anchor)});
  return results.back().matched;
}

bool SelectorMatcher::evaluate_has(const SimpleSelector& has, Element& anchor) {
  // The search leaves no notes: the anchor's result stands for all that it looks at.
  MatchRecord* record = std::exchange(record_, nullptr);
  bool matched = false;
  for (const ComplexSelector selector : has.arguments->selectors) {
    matched = matched || (selector.pseudo() == Pseudo::none && match_rightwards(&selector.first(), anchor));
  }
  record_ = record;
  return matched;
}

void SelectorMatcher::note_sibling_combinator(Element& element, Combinator combinator) {
  if (record_ == nullptr || dom::parent_element_or_host(element) == nullptr) return;
  record_->notes_of(element).position_was_tested = true;
  raise_to(record_->notes_of(*dom::parent_element_or_host(element)).later_children_affected,
           combinator == Combinator::next_sibling ? 1 : MatchNotes::kAllSiblings);
}

void SelectorMatcher::note_nth(Element& element, const SelectorArguments& arguments) {
  if (record_ == nullptr || dom::parent_element_or_host(element) == nullptr) return;
  record_->notes_of(element).position_was_tested = true;
  MatchNotes& parent = record_->notes_of(*dom::parent_element_or_host(element));
  const NthTest& nth = arguments.nth;
  if (!arguments.selectors.empty()) {
    parent.earlier_children_affected = parent.later_children_affected = MatchNotes::kAllSiblings;
  } else if (nth.of_type && nth.step == 0 && nth.offset == 1) {
    parent.first_or_last_of_type_was_tested = true;
  } else {
    raise_to(nth.from_end ? parent.earlier_children_affected : parent.later_children_affected,
             nth.step > 0 || nth.of_type ? MatchNotes::kAllSiblings : nth.offset);
  }
}

}  // namespace bulkhead::style
