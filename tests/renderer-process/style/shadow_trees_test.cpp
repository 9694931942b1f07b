#include <array>

#include "renderer-process/dom/shadow_root.h"
#include "tests/renderer-process/style/styled_document.h"
#include "tests/support/runner/catch.h"

namespace bulkhead::style {
namespace {

constexpr int kComponents = 1000;

// As a component with a <style> of its own does, it asks for the sheet by its text.
dom::Element& add_component(StyledDocument& page) {
  dom::ShadowRoot* tree = &dom::ShadowRoot::attach(page.insert(page.find("body"), "div"), {});
  const StyleSheet sheet(SharedSheet::get(":host { order: 1 } p { order: 2 }", {}));
  page.engine().set_shadow_sheets(*tree, std::array{&sheet});
  return page.insert(*tree, "p");
}

TEST_CASE("A thousand shadow trees with the same sheet share its index and their cascades") {
  const js::TestRealm realm;
  StyledDocument page("", "");
  page.update();
  const dom::Element& first = add_component(page);
  for (int count = 1; count < kComponents; ++count) {
    add_component(page);
  }
  CHECK(page.update().cascades_run == 2);
  CHECK(page.engine().statistics().shadow_rule_sets_built == 1);
  CHECK(page.value("div", "order") == "1");
  CHECK(style_of(first)->order == 2);
}

TEST_CASE("A new component restyles none of the others") {
  const js::TestRealm realm;
  StyledDocument page("", "");
  for (int count = 0; count < kComponents; ++count) {
    add_component(page);
  }
  page.update();
  add_component(page);
  CHECK(page.update().elements_restyled == 2);
}

}  // namespace
}  // namespace bulkhead::style
