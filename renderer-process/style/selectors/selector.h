// Parsed CSS selectors: https://drafts.csswg.org/selectors/. They never change, and belong to the main
// thread.
//
// A sheet may have tens of thousands, so a whole list is one array of simple selectors. Each complex selector
// is a run of that array, from its subject leftwards, which is the order of matching: "ul > li.a, p" is
// stored as `li` `.a`(child) `ul`(end) `p`(end).
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "renderer-process/dom/name.h"
#include "renderer-process/style/selectors/pseudo_element.h"
#include "renderer-process/style/values/ref.h"

namespace bulkhead::style {

struct SelectorArguments;

// How a simple selector is joined to the next in the array.
enum class Combinator : std::uint8_t {
  same_compound,
  descendant,
  child,
  next_sibling,
  later_sibling,
  originating,  // From the element that ::slotted() or ::part() stands for, to its slot or its host.
  end
};

constexpr bool is_sibling_combinator(Combinator combinator) {
  return combinator == Combinator::next_sibling || combinator == Combinator::later_sibling;
}

struct SimpleSelector {
  enum class Kind : std::uint8_t {
    any,
    type,             // In lower case, so it is compared in one way with every element.
    mixed_case_type,  // It ignores case for HTML elements alone.
    namespace_,       // From a prefix, or from the sheet's default namespace. `name` is its URI.
    id,
    class_,
    attribute,
    language,
    state,  // A pseudo-class of state_pseudo_classes.h.
    root,
    scope,
    empty,
    nth,
    is,
    where,
    not_,
    has,
    custom_state,  // :state()
    host,
    host_context,
    slotted,
    part
  };

  Kind kind = Kind::any;
  Combinator combinator = Combinator::same_compound;
  Pseudo pseudo = Pseudo::none;  // On the first of a complex selector.
  std::uint8_t state = 0;
  bool ends_list = false;
  dom::Name name;  // The type, id, class, attribute, language, custom state or list of parts.
  Ref<const SelectorArguments> arguments;
};

// A view of one compound selector, which leads to the rest of its complex selector.
class Compound {
 public:
  explicit Compound(const SimpleSelector& first);

  std::span<const SimpleSelector> parts() const { return parts_; }
  Combinator combinator() const { return parts_.back().combinator; }
  bool is_last() const { return combinator() == Combinator::end; }
  Compound next() const { return Compound(*(&parts_.back() + 1)); }

 private:
  std::span<const SimpleSelector> parts_;
};

// Counts of ids, classes and types, ten bits each.
using Specificity = std::uint32_t;

// A view of one selector of a list.
class ComplexSelector {
 public:
  explicit ComplexSelector(const SimpleSelector& first) : first_(&first) {}

  const SimpleSelector& first() const { return *first_; }
  Compound subject() const { return Compound(*first_); }
  Pseudo pseudo() const { return first_->pseudo; }
  Specificity specificity() const;

 private:
  const SimpleSelector* first_;
};

class SelectorList {
 public:
  struct Iterator {
    bool operator==(const Iterator&) const = default;
    ComplexSelector operator*() const { return ComplexSelector(*at); }
    Iterator& operator++();

    const SimpleSelector* at = nullptr;
  };

  SelectorList() = default;
  explicit SelectorList(std::span<const SimpleSelector> parts);

  Iterator begin() const { return {parts_.get()}; }
  static Iterator end() { return {}; }
  bool empty() const { return !parts_; }
  bool has_one_selector() const { return !empty() && ++begin() == end(); }

  std::span<const SimpleSelector> parts() const;
  std::size_t heap_bytes() const;

 private:
  std::unique_ptr<SimpleSelector[]> parts_;
};

struct AttributeTest {
  enum class Match : std::uint8_t {
    present,
    equals,
    has_word,
    language_prefix,
    starts_with,
    ends_with,
    contains
  };

  dom::Name html_name;  // The attribute's name in lower case.
  dom::Name value;      // In lower case if it ignores case.
  Match match = Match::present;
  bool ignores_case = false;
  bool is_in_any_namespace = false;
};

// Every `step`th sibling, starting with number `offset`.
struct NthTest {
  int step = 0;
  int offset = 1;
  bool from_end = false;
  bool of_type = false;
};

// What is in a simple selector's brackets.
struct SelectorArguments : MainThreadRefCounted<SelectorArguments> {
  AttributeTest attribute;
  NthTest nth;

  // Of :is(), :not(), :host(), ::slotted(), :nth-child(... of) and the like. Those of :has() run from left to
  // right, and each begins with a `*` that stands for the element being tested, its anchor.
  SelectorList selectors;
};

}  // namespace bulkhead::style
