// The highlight of a document's selection, and the caret of an editing host.
#include "tests/pixels/test_pages.h"

namespace bulkhead::test {

TEST_CASE("The selection is painted behind its text, and the caret only while its host has the focus") {
  constexpr std::uint32_t kHighlight = 0xB3D7FF;
  PixelBrowser browser("editor.html");
  browser.eval("getSelection().setBaseAndExtent(editor.firstChild, 5, editor.firstChild, 10)");
  const Rect highlight = browser.screenshot().bounds_of(kHighlight);
  CHECK(highlight == Rect{50, 0, 50, 30});

  browser.eval("editor.focus(); getSelection().collapseToEnd()");
  const Picture with_caret = browser.screenshot();
  CHECK(with_caret.bounds_of(kHighlight).is_empty());
  CHECK(with_caret.bounds_of(kRed).x == 100);
  CHECK(with_caret.bounds_of(kRed).width == 1);

  browser.eval("editor.blur()");
  CHECK(browser.screenshot().bounds_of(kRed).is_empty());
}

}  // namespace bulkhead::test
