// CSS selectors: https://drafts.csswg.org/selectors/
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "renderer-process/dom/element.h"

namespace bulkhead::style {

struct ComplexSelector;
using SelectorList = std::vector<ComplexSelector>;

struct TypeSelector {
  std::string name;
};

struct ClassSelector {
  std::string name;
};

// An id selector is one of these too.
struct AttributeSelector {
  enum class Match { present, equals, has_word, language_prefix, starts_with, ends_with, contains };

  std::string name;
  Match match = Match::present;
  std::string value;
  bool ignores_case = false;
};

// Every `step`th sibling, starting with number `offset`.
struct NthSelector {
  int step = 0;
  int offset = 1;
  bool from_end = false;
  bool of_type = false;
};

// `never` is for pseudo-elements, and for states that only a user's input could bring about.
enum class StateSelector { root, scope, empty, checked, disabled, enabled, link, always, never };

struct LogicalSelector {
  enum class Kind { is, is_not, has };

  Kind kind;
  SelectorList arguments;
};

using SimpleSelector =
    std::variant<TypeSelector, ClassSelector, AttributeSelector, NthSelector, StateSelector, LogicalSelector>;

enum class Combinator { descendant, child, next_sibling, later_sibling };

struct CompoundSelector {
  Combinator combinator = Combinator::descendant;  // To its left. In :has(), the first has one too.
  std::vector<SimpleSelector> parts;
};

struct ComplexSelector {
  std::vector<CompoundSelector> compounds;
};

// Parsing and matching recurse, so a selector may hold no more compounds than this, nested ones included.
inline constexpr int kMostCompounds = 1000;

// Nothing if the text is not a valid selector list.
std::optional<SelectorList> parse_selectors(std::string_view text);

// `scope` is what :scope means.
bool matches(const SelectorList& selectors, dom::Element& element, const dom::Node& scope);

}  // namespace bulkhead::style
