#include "renderer-process/html/html_parser.h"

#include <catch2/catch.hpp>

#include "renderer-process/dom/element_factory.h"
#include "renderer-process/dom/forms/definitions.h"
#include "renderer-process/dom/forms/form_control.h"
#include "renderer-process/dom/forms/form_element.h"
#include "renderer-process/dom/html_serializer.h"
#include "renderer-process/dom/tree_mutation.h"
#include "tests/support/realm/test_realm.h"

namespace bulkhead::html {
namespace {

using Stop = DocumentParser::Stop;

class ParserFixture {
 protected:
  static js::Root<dom::Document> parsed(std::string_view source) {
    js::Root<dom::Document> document = js::make<dom::Document>();
    parse_document(*document, source);
    return document;
  }

  static std::string body_of(std::string_view source) { return dom::inner_html(*parsed(source)->body()); }

  std::string fragment_in(const dom::Name& context, std::string_view source) const {
    return dom::inner_html(*parse_fragment(*dom::create_element(*document, context), source));
  }

  DocumentParser::Progress feed(std::string_view source, std::size_t budget = SIZE_MAX) {
    parser.append(source);
    return parser.parse(budget);
  }

  const js::TestRealm realm;
  const js::Root<dom::Document> document = js::make<dom::Document>();
  HtmlParser parser{*document, ScriptingMode::normal};
};

std::string repeated(std::string_view text, int count) {
  std::string result;
  for (int i = 0; i < count; ++i) {
    result += text;
  }
  return result;
}

}  // namespace

TEST_CASE_METHOD(ParserFixture, "omitted tags are implied") {
  CHECK(dom::inner_html(*parsed("<title>t</title>a")) ==
        "<html><head><title>t</title></head><body>a</body></html>");
  CHECK(body_of("<ul><li>a<div><li>b<p>c<search>") ==
        "<ul><li>a<div></div></li><li>b<p>c</p><search></search></li></ul>");
  CHECK(body_of("<table><td>a<tr><th>b") ==
        "<table><tbody><tr><td>a</td></tr><tr><th>b</th></tr></tbody></table>");
}

TEST_CASE_METHOD(ParserFixture, "misnested formatting is mended") {
  CHECK(body_of("<b>1<i>2</b>3</i>") == "<b>1<i>2</i></b><i>3</i>");
  CHECK(body_of("<a id=x><i>1<p>2</a>3") == R"(<a id="x"><i>1</i></a><i><p><a id="x">2</a>3</p></i>)");
  CHECK(body_of("<p><b><b><b><b></p>x") == "<p><b><b><b><b></b></b></b></b></p><b><b><b>x</b></b></b>");
}

TEST_CASE_METHOD(ParserFixture, "what does not belong in a table goes before it") {
  CHECK(body_of("<table>a<tr>b<i>c") == "ab<i>c</i><table><tbody><tr></tr></tbody></table>");
  CHECK(body_of("<table><svg><desc><![CDATA[x]]>y") == "<svg><desc>xy</desc></svg><table></table>");
}

TEST_CASE_METHOD(ParserFixture, "a select keeps its markup, and an input closes it") {
  CHECK(body_of("<select><div><option><b>a</b><option>b</div><input>") ==
        "<select><div><option><b>a</b></option><option>b</option></div></select><input>");
}

TEST_CASE_METHOD(ParserFixture, "SVG gets back its capitals, and an HTML block ends it") {
  CHECK(body_of("<svg viewbox=1><clippath/><foreignobject><p>a</p></foreignobject><div>") ==
        R"(<svg viewBox="1"><clipPath></clipPath><foreignObject><p>a</p></foreignObject></svg><div></div>)");
}

TEST_CASE_METHOD(ParserFixture, "a fragment is parsed as the content of its context") {
  CHECK(fragment_in("tr"_name, "<td>a<td>b") == "<td>a</td><td>b</td>");
  CHECK(fragment_in("div"_name, "<td>a</div>b") == "ab");
  CHECK(fragment_in("template"_name, "<tr>") == "<tr></tr>");
  CHECK(fragment_in("textarea"_name, "<b></textarea>") == "&lt;b&gt;&lt;/textarea&gt;");
}

TEST_CASE_METHOD(ParserFixture, "the doctype sets the document's mode") {
  constexpr std::string_view kTransitional =
      R"(<!doctype html public "-//W3C//DTD HTML 4.01 Transitional//EN")";
  CHECK(parsed("<p>")->is_in_quirks_mode);
  CHECK_FALSE(parsed("<!doctype html>")->is_in_quirks_mode);
  CHECK(parsed(std::string(kTransitional) + ">")->is_in_quirks_mode);
  CHECK(parsed(std::string(kTransitional) + " 'loose.dtd'>")->is_in_limited_quirks_mode);
}

TEST_CASE_METHOD(ParserFixture, "noscript holds text only if scripts run") {
  feed("<body><noscript><img></noscript>");
  CHECK(document->body()->first_child()->first_child()->type() == dom::Node::Type::text);
  CHECK(parsed("<body><noscript><img></noscript>")->body()->first_child()->first_child()->node_name() ==
        "IMG");
}

TEST_CASE_METHOD(ParserFixture, "a form between table rows owns the controls that follow it") {
  dom::define_form_elements();
  feed("<table><form><tr><td><input></td></tr></form><tr><td><button>");
  const auto owner_of = [&](const dom::Name& name) {
    return dom::FormControl::from(
               document->find_descendant([&](const dom::Element& each) { return each.is_html(name); }))
        ->form();
  };
  CHECK(owner_of("input"_name) != nullptr);
  CHECK(owner_of("button"_name) == nullptr);
}

TEST_CASE_METHOD(ParserFixture, "the parser stops after a script, and reads what that writes first") {
  const DocumentParser::Progress progress = feed("<p>a<script>code</script>c</p>");
  REQUIRE(progress.stop == Stop::at_script);
  CHECK(document->body()->descendant_text() == "acode");

  parser.input().push_insertion_point();
  parser.input().insert("<i>b</i><b");
  CHECK(feed("").stop == Stop::needs_input);
  CHECK(document->body()->descendant_text() == "acodeb");
  parser.input().insert("><u>");
  parser.input().pop_insertion_point();
  feed("");
  CHECK(dom::inner_html(*document->body()) == "<p>a<script>code</script><i>b</i><b><u>c</u></b></p>");
}

TEST_CASE_METHOD(ParserFixture, "the parser stops when its budget of tokens is spent") {
  CHECK(feed("<i>a</i><b>b</b>", 3).stop == Stop::out_of_budget);
  CHECK(dom::inner_html(*document->body()) == "<i>a</i>");
  parser.close();
  CHECK(feed("").stop == Stop::finished);
}

TEST_CASE_METHOD(ParserFixture, "a text document is shown as it is") {
  parser.start_plain_text();
  feed("\n</pre>&amp;");
  CHECK(document->body()->first_child()->child_text() == "\n</pre>&amp;");
}

TEST_CASE_METHOD(ParserFixture, "text that arrives in pieces makes one node") {
  feed("<p>one ");
  CHECK(document->body()->descendant_text() == "one ");
  feed("two</x> three");
  const dom::Node& paragraph = *document->body()->first_child();
  CHECK(paragraph.first_child() == paragraph.last_child());
  CHECK(paragraph.child_text() == "one two three");
}

TEST_CASE_METHOD(ParserFixture, "the parser survives a script that turns the open elements inside out") {
  feed("<div><b><p><script></script>");
  const js::Root<dom::Node> outer = document->body()->first_child();
  const js::Root<dom::Node> inner = outer->first_child()->first_child();
  dom::append_child(*document->body(), *inner);
  dom::append_child(*inner, *outer);
  js::TestRealm::collect_garbage();
  feed("</b>text");
  CHECK(inner->parent() == nullptr);
  CHECK(inner->child_text() == "text");
}

TEST_CASE_METHOD(ParserFixture, "deep markup keeps every element, in a tree of bounded depth") {
  constexpr int kCount = 10'000;
  const auto [opening, elements_each] = GENERATE(table<std::string, int>(
      {{"<div>", 1}, {"<b>", 1}, {"<span>", 1}, {"<table><td>", 4}, {"<ul><li>", 2}, {"<svg>", 1}}));
  const js::Root<dom::Document> deep =
      parsed(repeated(opening, kCount) + repeated("</x></i></dd></h1>", kCount));
  int elements = 0;
  std::size_t depth = 0;
  const dom::Node* last = nullptr;
  for (const dom::Node* node = deep->body()->first_child(); node != nullptr;
       node = node->next_within(*deep)) {
    ++elements;
    last = node;
  }
  for (; last != deep.get(); last = last->parent()) {
    ++depth;
  }
  CHECK(elements == kCount * elements_each);
  CHECK(depth == kDeepestParsedElement + 1);
}

}  // namespace bulkhead::html
