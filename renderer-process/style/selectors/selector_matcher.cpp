// A selector is matched from its right end, as that rules out most elements soonest.

#include <algorithm>
#include <cstdint>
#include <span>
#include <unordered_map>

#include "common/text.h"
#include "renderer-process/dom/character_data.h"
#include "renderer-process/dom/document.h"
#include "renderer-process/style/selectors/selector.h"

namespace bulkhead::style {
namespace {

using dom::Element;

bool is_sibling_step(Combinator combinator) {
  return combinator == Combinator::next_sibling || combinator == Combinator::later_sibling;
}

bool value_matches(AttributeSelector::Match match, std::string_view actual, std::string_view wanted) {
  using Match = AttributeSelector::Match;
  switch (match) {
    case Match::present:
      return true;
    case Match::equals:
      return actual == wanted;
    case Match::has_word:
      return std::ranges::count(split(actual), wanted) > 0;
    case Match::language_prefix:
      return actual == wanted || actual.starts_with(std::string(wanted) + '-');
    case Match::starts_with:
      return !wanted.empty() && actual.starts_with(wanted);
    case Match::ends_with:
      return !wanted.empty() && actual.ends_with(wanted);
    case Match::contains:
      return !wanted.empty() && actual.find(wanted) != std::string_view::npos;
  }
  return false;
}

bool has_no_content(const Element& element) {
  for (const dom::Node* child = element.first_child(); child != nullptr; child = child->next_sibling()) {
    const auto* text = js::as<dom::Text>(child);
    if (child->type() == dom::Node::Type::element || (text != nullptr && !text->data().empty())) return false;
  }
  return true;
}

// Among all its siblings or those of its type, from 1. Counting afresh for each row of a long table would
// take quadratic time, so the answers are kept until the tree changes.
std::int64_t position_among_siblings(const Element& element, bool from_end, bool of_type) {
  thread_local std::array<std::unordered_map<const Element*, std::int64_t>, 4> caches;
  thread_local std::uint64_t cached_version = 0;
  if (std::exchange(cached_version, dom::tree_version) != dom::tree_version) caches = {};
  auto& positions = caches[(from_end ? 2 : 0) + (of_type ? 1 : 0)];

  const auto step = from_end ? &Element::next_element_sibling : &Element::previous_element_sibling;
  std::vector<const Element*> uncounted;
  const Element* sibling = &element;
  for (; sibling != nullptr; sibling = (sibling->*step)()) {
    if (of_type && sibling->local_name() != element.local_name()) continue;
    if (positions.contains(sibling)) break;
    uncounted.push_back(sibling);
  }
  std::int64_t position = sibling == nullptr ? 0 : positions[sibling];
  for (; !uncounted.empty(); uncounted.pop_back()) {
    positions[uncounted.back()] = ++position;
  }
  return position;
}

class Matcher {
 public:
  Matcher(const dom::Node& scope, NotesOf notes_of) : scope_(scope), notes_of_(notes_of) {}

  bool matches(const ComplexSelector& complex, Element& element, const Element* anchor = nullptr) const {
    return match(complex.compounds, element, anchor) == Outcome::matched;
  }

  // `anchor` is the subject of the :has() that these selectors are in, if they are in one.
  bool matches_any(const SelectorList& selectors, Element& element, const Element* anchor = nullptr) const {
    return std::ranges::any_of(selectors, [&](const ComplexSelector& complex) {
      return complex.pseudo == Pseudo::none && matches(complex, element, anchor);
    });
  }

 private:
  // Once the ancestors have run out, trying from higher up cannot help. That keeps "a a a b" from being
  // exponential.
  enum class Outcome { matched, failed, failed_for_all_ancestors };

  Outcome match(std::span<const CompoundSelector> compounds, Element& element, const Element* anchor) const {
    if (compounds.empty()) return anchor == &element ? Outcome::matched : Outcome::failed;
    const CompoundSelector& last = compounds.back();
    for (const SimpleSelector& part : last.parts) {
      if (!std::visit([&](const auto& simple) { return holds(simple, element); }, part))
        return Outcome::failed;
    }
    if (compounds.size() == 1 && anchor == nullptr) return Outcome::matched;

    const bool by_sibling = is_sibling_step(last.combinator);
    if (by_sibling) note(element.parent_element(), &MatchNotes::order_of_children_was_tested);
    const bool only_nearest =
        last.combinator == Combinator::child || last.combinator == Combinator::next_sibling;
    const auto step = by_sibling ? &Element::previous_element_sibling : &Element::parent_element;
    for (Element* next = (element.*step)(); next != nullptr; next = (next->*step)()) {
      const Outcome outcome = match(compounds.first(compounds.size() - 1), *next, anchor);
      if (outcome != Outcome::failed || only_nearest) return outcome;
    }
    return by_sibling ? Outcome::failed : Outcome::failed_for_all_ancestors;
  }

  void note(Element* element, bool MatchNotes::* what) const {
    if (notes_of_ != nullptr && element != nullptr) notes_of_(*element).*what = true;
  }

  static bool holds(const IdSelector& selector, const Element& element) {
    return element.id() == selector.name;
  }

  static bool holds(const LanguageSelector& selector, const Element& element) {
    const Element* source = &element;
    while (source != nullptr && !source->has_attribute("lang"_name)) {
      source = source->parent_element();
    }
    return source != nullptr &&
           value_matches(AttributeSelector::Match::language_prefix,
                         to_ascii_lower(source->attribute_or_empty("lang"_name)), selector.prefix);
  }

  static bool holds(const TypeSelector& type, const Element& element) {
    return element.is_html() ? equals_ignoring_case(element.local_name(), type.name)
                             : element.local_name() == type.name;
  }

  static bool holds(const ClassSelector& selector, const Element& element) {
    return element.has_class(dom::Name(selector.name));
  }

  static bool holds(const AttributeSelector& selector, const Element& element) {
    const dom::Name* value =
        element.attribute(dom::Name(element.is_html() ? to_ascii_lower(selector.name) : selector.name));
    if (value == nullptr) return false;
    return selector.ignores_case
               ? value_matches(selector.match, to_ascii_lower(*value), to_ascii_lower(selector.value))
               : value_matches(selector.match, *value, selector.value);
  }

  bool holds(const NthSelector& nth, Element& element) const {
    note(element.parent_element(), &MatchNotes::order_of_children_was_tested);
    if (!nth.among.empty() && !matches_any(nth.among, element)) return false;
    const std::int64_t distance = position_of(element, nth) - nth.offset;
    return nth.step == 0 ? distance == 0 : distance % nth.step == 0 && distance / nth.step >= 0;
  }

  // It may stop counting once no later position could match.
  std::int64_t position_of(const Element& element, const NthSelector& nth) const {
    if (nth.step > 0 && nth.among.empty()) return position_among_siblings(element, nth.from_end, nth.of_type);
    const auto step = nth.from_end ? &Element::next_element_sibling : &Element::previous_element_sibling;
    std::int64_t position = 1;
    for (Element* sibling = (element.*step)(); sibling != nullptr; sibling = (sibling->*step)()) {
      const bool is_of_type = !nth.of_type || sibling->local_name() == element.local_name();
      if (is_of_type && (nth.among.empty() || matches_any(nth.among, *sibling))) ++position;
      if (nth.step <= 0 && position > nth.offset) break;
    }
    return position;
  }

  bool holds(StructureSelector structure, Element& element) const {
    if (structure == StructureSelector::any) return true;
    if (structure == StructureSelector::empty) {
      note(&element, &MatchNotes::emptiness_was_tested);
      return has_no_content(element);
    }
    if (structure == StructureSelector::scope && scope_.type() != dom::Node::Type::document)
      return &element == &scope_;
    return element.parent() != nullptr && element.parent()->type() == dom::Node::Type::document;
  }

  bool holds(const StateSelector& state, Element& element) const {
    note(&element, &MatchNotes::state_was_tested);
    return state.holds(element);
  }

  bool holds(const LogicalSelector& logical, Element& element) const {
    if (logical.kind != LogicalSelector::Kind::has) {
      return matches_any(logical.arguments, element) == (logical.kind != LogicalSelector::Kind::is_not);
    }
    const auto looks_at_siblings = [](const ComplexSelector& each) {
      return is_sibling_step(each.compounds[0].combinator);
    };
    Element* area =
        std::ranges::any_of(logical.arguments, looks_at_siblings) ? element.parent_element() : nullptr;
    if (area == nullptr) area = &element;
    note(area, &MatchNotes::descendants_were_tested);
    return area->find_descendant([&](Element& candidate) {
      return matches_any(logical.arguments, candidate, &element);
    }) != nullptr;
  }

  const dom::Node& scope_;
  NotesOf notes_of_;
};

}  // namespace

bool matches(const SelectorList& selectors, Element& element, const dom::Node& scope) {
  return Matcher(scope, nullptr).matches_any(selectors, element);
}

bool matches_for_style(const ComplexSelector& selector, dom::Element& element, NotesOf notes_of) {
  return Matcher(element.document(), notes_of).matches(selector, element);
}

}  // namespace bulkhead::style
