// CSS selectors: https://drafts.csswg.org/selectors/
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "renderer-process/dom/element.h"
#include "renderer-process/style/selectors/match_notes.h"
#include "renderer-process/style/selectors/pseudo_element.h"

namespace bulkhead::style {

struct ComplexSelector;
using SelectorList = std::vector<ComplexSelector>;

struct TypeSelector {
  std::string name;
};

struct ClassSelector {
  std::string name;
};

struct IdSelector {
  std::string name;
};

struct LanguageSelector {
  std::string prefix;
};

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
  SelectorList among;  // Only the siblings that match are counted, unless it is empty.
};

enum class StructureSelector { any, root, scope, empty };

// A pseudo-class that asks about the element alone.
struct StateSelector {
  bool (*holds)(const dom::Element&);
};

struct LogicalSelector {
  enum class Kind { is, where, is_not, has };

  Kind kind;
  SelectorList arguments;
};

using SimpleSelector =
    std::variant<TypeSelector, ClassSelector, IdSelector, AttributeSelector, LanguageSelector, NthSelector,
                 StructureSelector, StateSelector, LogicalSelector>;

enum class Combinator { descendant, child, next_sibling, later_sibling };

struct CompoundSelector {
  Combinator combinator = Combinator::descendant;  // To its left. In :has(), the first has one too.
  std::vector<SimpleSelector> parts;
};

// Counts of ids, classes and types, ten bits each.
using Specificity = std::uint32_t;

struct ComplexSelector {
  Specificity specificity() const;

  std::vector<CompoundSelector> compounds;
  Pseudo pseudo = Pseudo::none;
};

// Parsing and matching recurse, so a selector may hold no more compounds than this, nested ones included.
inline constexpr int kMostCompounds = 1000;

// Nothing if the text is not a valid selector list.
std::optional<SelectorList> parse_selectors(std::string_view text);

// `scope` is what :scope means.
bool matches(const SelectorList& selectors, dom::Element& element, const dom::Node& scope);

// Whatever its pseudo-element is. It notes what it looked at, in each element's notes.
using NotesOf = MatchNotes& (*)(dom::Element&);
bool matches_for_style(const ComplexSelector& selector, dom::Element& element, NotesOf notes_of);

// What a pseudo-class without arguments stands for. Null if there is none of that name.
const std::vector<SimpleSelector>* find_pseudo_class(std::string_view name);

}  // namespace bulkhead::style
