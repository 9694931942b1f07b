#include "renderer-process/style/sheets/rule_text.h"
#include "tests/renderer-process/style/styled_document.h"
#include "tests/support/runner/catch.h"

namespace bulkhead::style {
namespace {

std::string reserialized(std::string css) {
  std::string text;
  for (const RuleRef& rule : parse_rules(std::move(css))) {
    text += (text.empty() ? "" : " | ") + rule_text(*rule);
  }
  return text;
}

std::string block_text(std::string_view css, bool is_in_quirks_mode = false) {
  DeclarationBlock block(nullptr, is_in_quirks_mode);
  block.add_all(css);
  return block.text();
}

TEST_CASE("The tokenizer reads numbers, escapes and nested brackets") {
  const std::vector<Token> tokens = tokenize(R"(-1.5e1PX a\62 c "x\"y" url( a;b ) f([1], 2%) #f0)");
  REQUIRE(tokens.size() == 6);
  CHECK(tokens[0].number == -15);
  CHECK(tokens[0].text == "px");
  CHECK(tokens[1].is_keyword("abc"));
  CHECK(tokens[2].text == "x\"y");
  CHECK(tokens[3].kind == Token::Kind::url);
  CHECK(tokens[3].text == "a;b");
  REQUIRE(tokens[4].children.size() == 3);
  CHECK(tokens[4].children[0].is_block('['));
  CHECK(tokens[5].kind == Token::Kind::hash);
}

TEST_CASE("Tokens that are written out are read back as the same tokens") {
  const std::string css = GENERATE("a/**/b", "1/**/px", "1px/**/2px", "1/**/.5", "a/**/(b)", "#/**/a",
                                   "1/**/%", "-/**/1", "f(\"open", "url(open", "calc(1px + (2px*3))");
  const std::vector<Token> tokens = tokenize(css);
  CHECK(tokenize(spelling_of(tokens)) == tokens);
}

TEST_CASE("A brace in a string, a comment, a URL or an escape does not end a rule") {
  CHECK(
      reserialized(R"(a{content:"}"}b{/*}*/top:0}i{background-image:url(x}'.png)}.\}{top:0})") ==
      R"(a { content: "}"; } | b { top: 0px; } | i { background-image: url("x}'.png"); } | .\} { top: 0px; })");
}

TEST_CASE("What is invalid in a sheet is skipped, and the rest is kept") {
  CHECK(reserialized("<!-- a{top:red;left:1px} b:nope{top:0} @nope{c{top:0}} @nope; --> d{top:1px") ==
        "a { left: 1px; } | d { top: 1px; }");
  CHECK(reserialized("@import 'a'; b{} @import 'c';") == "@import url(\"a\"); | b { }");
}

TEST_CASE("Rules that nest without end are cut off") {
  CHECK(parse_rules(repeat("@media all{", 5000)).size() == 1);
  CHECK(parse_rules(repeat("a{", 5000)).size() == 1);
}

TEST_CASE("A declaration block is written with the shortest shorthands") {
  CHECK(block_text("margin:0;margin-top:1px;color:#f00!important;color:blue") ==
        "margin: 1px 0px 0px; color: rgb(255, 0, 0) !important;");
  CHECK(block_text("border-radius:1px/2px;--x: {a;b}") == "border-radius: 1px / 2px; --x: {a;b};");
  CHECK(block_text("margin:var(--m);z-index:2147483647") == "margin: var(--m); z-index: 2147483647;");
}

TEST_CASE("A length may lack its unit only in quirks mode") {
  CHECK(block_text("width:10").empty());
  CHECK(block_text("width:10;line-height:2", true) == "width: 10px; line-height: 2;");
}

}  // namespace
}  // namespace bulkhead::style
