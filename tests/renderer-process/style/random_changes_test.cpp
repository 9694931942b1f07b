// Incremental restyling must agree with matching afresh, whatever the selectors and the changes are.

#include <fmt/core.h>

#include <random>

#include "renderer-process/dom/element_factory.h"
#include "renderer-process/dom/tree_mutation.h"
#include "renderer-process/style/selectors/selector_query.h"
#include "tests/renderer-process/style/styled_document.h"
#include "tests/support/runner/catch.h"

namespace bulkhead::style {
namespace {

// Each rule sets a property of its own, so an element's style shows which rules matched it.
constexpr std::string_view kTelltales[] = {"top", "right", "bottom", "left", "width", "height"};

class RandomPage {
 public:
  explicit RandomPage(unsigned seed) : random_(seed) {
    for (int made = 0; made < 25; ++made) {
      page_.insert(any_element(), pick({"i", "b", "u"})).set_attribute("class"_name, any_classes());
    }
    page_.insert_rule((hiding_selector_ = complex(1) + ".a.b") + "{display:none}", 0);
    for (const std::string_view property : kTelltales) {
      page_.insert_rule(fmt::format("{}{{{}:1px}}", selectors_.emplace_back(complex(2)), property), 0);
    }
  }

  void change() {
    dom::Element& element = any_element();
    dom::Element& other = any_element();
    const bool is_body = &element == page_.document().body();
    switch (below(10)) {
      case 0:
        return element.toggle_attribute("data-x"_name, below(2) == 0);
      case 1:
        return page_.document().user_targets().set_hovered(&element);
      case 2:
        return element.set_attribute("id"_name, pick({"m", ""}));
      case 3:
      case 4:
        return dom::insert_before(element, *make_fragment(), any_child_or_null(element));
      case 5:
        if (element.first_element_child() == nullptr)
          return dom::replace_children_with_text(element, pick({"", "t"}));
        return dom::remove(*element.first_element_child());
      case 6:
        if (!is_body && !element.contains(&other))
          dom::insert_before(other, element, any_child_or_null(other));
        return;
      case 7:
        return below(4) == 0 ? replace_rule() : page_.engine().shed();
      default:
        return element.set_attribute("class"_name, any_classes());
    }
  }

  // The first selector whose effect is wrong, or "".
  std::string first_mismatch() {
    page_.update();
    for (dom::Node* node : SelectorQuery::get("body *")->all(page_.document())) {
      dom::Element& element = *node->as_element();
      const ComputedStyle* style = style_of(element);
      if ((style == nullptr) != (SelectorQuery::get(hiding_selector_)->closest(element) != nullptr))
        return hiding_selector_;
      for (std::size_t at = 0; style != nullptr && at < selectors_.size(); ++at) {
        const bool is_applied = find_property(kTelltales[at])->serialize(*style) == "1px";
        if (is_applied != SelectorQuery::get(selectors_[at])->matches(element)) return selectors_[at];
      }
    }
    return "";
  }

  std::size_t below(std::size_t limit) { return random_() % limit; }

 private:
  std::string pick(std::initializer_list<const char*> choices) {
    return choices.begin()[below(choices.size())];
  }
  std::string any_classes() { return pick({"", "a", "b", "c", "a c", "b c", "a b"}); }

  dom::Element& any_element() {
    const std::vector<dom::Node*> all = SelectorQuery::get("body, body *")->all(page_.document());
    return *all[below(below(2) == 0 ? all.size() : std::min<std::size_t>(all.size(), 3))]->as_element();
  }

  dom::Node* any_child_or_null(dom::Element& parent) {
    dom::Node* child = parent.first_child();
    while (child != nullptr && below(3) != 0) {
      child = child->next_sibling();
    }
    return child;
  }

  js::Root<dom::DocumentFragment> make_fragment() {
    js::Root<dom::DocumentFragment> fragment = js::make<dom::DocumentFragment>(page_.document());
    for (std::size_t left = 1 + below(2); left > 0; --left) {
      dom::Element& added = page_.insert(*fragment, pick({"i", "b", "u"}));
      added.set_attribute("class"_name, any_classes());
    }
    return fragment;
  }

  void replace_rule() {
    const std::size_t at = below(selectors_.size());
    const std::size_t place = selectors_.size() - 1 - at;
    Rules& rules = page_.sheet().rules_to_edit();
    rules.erase(rules.begin() + static_cast<std::ptrdiff_t>(place));
    page_.apply_sheet();
    if (below(2) == 0) page_.update();
    page_.insert_rule(fmt::format("{}{{{}:1px}}", selectors_[at] = complex(2), kTelltales[at]), place);
  }

  std::string combinator() { return pick({" ", " > ", " + ", " ~ "}); }

  std::string complex(int depth, bool is_in_has = false) {
    std::string text = compound(depth, is_in_has);
    for (std::size_t left = below(3); left > 0; --left) {
      text += combinator();
      text += compound(depth, is_in_has);
    }
    return text;
  }

  std::string compound(int depth, bool is_in_has) {
    std::string text = pick({"*", "*", "*", "i", ".a", ".c"});
    const std::size_t choice = below(depth == 0 ? 4 : 7);
    if (choice < 2) return text;
    if (choice < 4) {
      return text + pick({".b", "#m", "[data-x]", ":hover", ":empty", ":first-child", ":last-child",
                          ":nth-child(2)", ":nth-child(odd)", ":nth-last-child(2n)", ":nth-last-child(-n+2)",
                          ":first-of-type", ":last-of-type", ":nth-of-type(2)"});
    }
    const bool is_has = choice == 4 && !is_in_has;
    text += is_has ? ":has(" + combinator()
                   : pick({":is(", ":not(", ":not(", ":nth-child(odd of ", ":nth-last-child(1 of "});
    return text + complex(depth - 1, is_in_has || is_has) + ')';
  }

  std::mt19937 random_;
  StyledDocument page_{"", ""};
  std::string hiding_selector_;
  std::vector<std::string> selectors_;
};

TEST_CASE("After random changes, each element has the style that fresh matching gives") {
  const js::TestRealm realm;
  for (unsigned seed = 0; seed < 150; ++seed) {
    RandomPage page(seed);
    for (int round = 0; round < 20; ++round) {
      CAPTURE(seed, round);
      REQUIRE(page.first_mismatch() == "");  // NOLINT(readability-container-size-empty): so that it is shown.
      for (std::size_t left = 1 + page.below(3); left > 0; --left) {
        page.change();
      }
    }
  }
}

}  // namespace
}  // namespace bulkhead::style
