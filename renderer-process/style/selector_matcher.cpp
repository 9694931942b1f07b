// A selector is matched from its right end, as that rules out most elements soonest.

#include <algorithm>
#include <cstdint>
#include <span>

#include "common/text.h"
#include "renderer-process/dom/character_data.h"
#include "renderer-process/dom/control_state.h"
#include "renderer-process/style/selector.h"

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

class Matcher {
 public:
  explicit Matcher(const dom::Node& scope) : scope_(scope) {}

  // `anchor` is the subject of the :has() that these selectors are in, if they are in one.
  bool matches_any(const SelectorList& selectors, Element& element, const Element* anchor = nullptr) const {
    return std::ranges::any_of(selectors, [&](const ComplexSelector& complex) {
      return match(complex.compounds, element, anchor) == Outcome::matched;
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
    const bool only_nearest =
        last.combinator == Combinator::child || last.combinator == Combinator::next_sibling;
    const auto step = by_sibling ? &Element::previous_element_sibling : &Element::parent_element;
    for (Element* next = (element.*step)(); next != nullptr; next = (next->*step)()) {
      const Outcome outcome = match(compounds.first(compounds.size() - 1), *next, anchor);
      if (outcome != Outcome::failed || only_nearest) return outcome;
    }
    return by_sibling ? Outcome::failed : Outcome::failed_for_all_ancestors;
  }

  static bool holds(const TypeSelector& type, const Element& element) {
    return element.is_html() ? equals_ignoring_case(element.name(), type.name) : element.name() == type.name;
  }

  static bool holds(const ClassSelector& selector, const Element& element) {
    return element.has_class(selector.name);
  }

  static bool holds(const AttributeSelector& selector, const Element& element) {
    const std::string* value =
        element.attribute(element.is_html() ? to_ascii_lower(selector.name) : selector.name);
    if (value == nullptr) return false;
    return selector.ignores_case
               ? value_matches(selector.match, to_ascii_lower(*value), to_ascii_lower(selector.value))
               : value_matches(selector.match, *value, selector.value);
  }

  static bool holds(const NthSelector& nth, const Element& element) {
    const auto step = nth.from_end ? &Element::next_element_sibling : &Element::previous_element_sibling;
    std::int64_t position = 1;
    for (const Element* sibling = (element.*step)(); sibling != nullptr; sibling = (sibling->*step)()) {
      if (!nth.of_type || sibling->name() == element.name()) ++position;
      if (nth.step <= 0 && position > nth.offset) return false;
    }
    const std::int64_t distance = position - nth.offset;
    return nth.step == 0 ? distance == 0 : distance % nth.step == 0 && distance / nth.step >= 0;
  }

  bool holds(StateSelector state, const Element& element) const {
    const bool is_root = element.parent() != nullptr && element.parent()->type() == dom::Node::Type::document;
    switch (state) {
      case StateSelector::root:
        return is_root;
      case StateSelector::scope:
        return scope_.type() == dom::Node::Type::document ? is_root : &element == &scope_;
      case StateSelector::empty:
        return has_no_content(element);
      case StateSelector::checked:
        return dom::is_checked(element);
      case StateSelector::disabled:
        return element.is_disabled();
      case StateSelector::enabled:
        return element.is_form_control() && !element.is_disabled();
      case StateSelector::link:
        return (element.is_html("a") || element.is_html("area")) && element.has_attribute("href");
      case StateSelector::always:
        return true;
      case StateSelector::never:
        return false;
    }
    return false;
  }

  bool holds(const LogicalSelector& logical, Element& element) const {
    if (logical.kind != LogicalSelector::Kind::has) {
      return matches_any(logical.arguments, element) == (logical.kind == LogicalSelector::Kind::is);
    }
    const auto looks_at_siblings = [](const ComplexSelector& each) {
      return is_sibling_step(each.compounds[0].combinator);
    };
    const dom::Node* area =
        std::ranges::any_of(logical.arguments, looks_at_siblings) ? element.parent() : nullptr;
    return (area != nullptr ? *area : element).find_descendant([&](Element& candidate) {
      return matches_any(logical.arguments, candidate, &element);
    }) != nullptr;
  }

  const dom::Node& scope_;
};

}  // namespace

bool matches(const SelectorList& selectors, Element& element, const dom::Node& scope) {
  return Matcher(scope).matches_any(selectors, element);
}

}  // namespace bulkhead::style
