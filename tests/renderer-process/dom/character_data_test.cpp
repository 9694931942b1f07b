#include "renderer-process/dom/character_data.h"

#include <catch2/catch.hpp>

#include <string>

#include "renderer-process/dom/range.h"
#include "tests/renderer-process/dom/test_document.h"

namespace bulkhead::dom {
namespace {

constexpr std::string_view kLeadSurrogate = "\xed\xa0\xbd";   // U+D83D
constexpr std::string_view kTrailSurrogate = "\xed\xb8\x80";  // U+DE00

TEST_CASE("splitting text inside a surrogate pair leaves two halves, which normalize() joins") {
  const TestDocument page;
  Text& text = page.add_text(page.body(), "a\U0001F600b");
  REQUIRE(text.length() == 4);
  const js::Root<Text> rest = text.split(2);
  CHECK(text.data() == "a" + std::string(kLeadSurrogate));
  CHECK(rest->data() == std::string(kTrailSurrogate) + "b");
  CHECK(page.body().descendant_text() == "a\U0001F600b");
  normalize(page.body());
  CHECK(text.data() == "a\U0001F600b");
}

TEST_CASE("removing what separates two surrogates makes one character") {
  const TestDocument page;
  Text& text = page.add_text(page.body(), std::string(kLeadSurrogate) + "--" + std::string(kTrailSurrogate));
  text.replace_data(1, 2, "");
  CHECK(text.data() == "\U0001F600");
  CHECK(text.substring(1, 1) == kTrailSurrogate);
  CHECK(text.substring(1, 0).empty());
}

TEST_CASE("text keeps its bytes as it grows out of its node and is trimmed") {
  const TestDocument page;
  Text& text = page.add_text(page.body(), "");
  std::string expected;
  for (int i = 0; i < 200; ++i) {
    const std::string piece = i == 150 ? "\u00e9" : std::to_string(i);
    text.append_data(piece);
    expected += piece;
    if (i % 7 == 0) text.shrink_to_fit();
    REQUIRE(text.data() == expected);
  }
  CHECK(text.length() == expected.size() - 1);
  text.set_data("short");
  CHECK(text.data() == "short");
}

TEST_CASE("a range follows its text through a split, a merge and a removal") {
  const TestDocument page;
  Element& paragraph = page.add(page.body(), "p");
  Text& text = page.add_text(paragraph, "abcdef");
  const js::Root<Range> range = js::make<Range>(BoundaryPoint{&text, 1}, BoundaryPoint{&text, 5});
  const js::Root<Text> rest = text.split(3);
  CHECK(range->end() == BoundaryPoint{rest.get(), 2});
  normalize(paragraph);
  CHECK(range->end() == BoundaryPoint{&text, 5});
  CHECK(range->text() == "bcde");
  remove(paragraph);
  CHECK(range->start() == BoundaryPoint{&page.body(), 0});
  CHECK(range->is_collapsed());
}

}  // namespace
}  // namespace bulkhead::dom
