#include "renderer-process/xml/xml_parser.h"

#include <catch2/catch.hpp>

#include "renderer-process/dom/xml_serializer.h"
#include "tests/support/realm/test_realm.h"

namespace bulkhead::xml {
namespace {

class XmlFixture {
 protected:
  std::string round_trip(std::string_view source) const {
    const Status status = parse_document(*document, source);
    return status ? dom::outer_xml(*document) : status.error().message;
  }

  const js::TestRealm realm;
  const js::Root<dom::Document> document = js::make<dom::Document>(Url(), dom::Document::xml_interface);
};

}  // namespace

TEST_CASE_METHOD(XmlFixture, "XML keeps its instructions, CDATA, comments and prefixes") {
  const std::string source = R"(<?a b?><p:r xmlns:p="urn:p" p:k="v">x<![CDATA[<&]]><!--c--><e/></p:r>)";
  CHECK(round_trip(source) == source);
  CHECK(document->first_element_child()->namespace_uri() == "urn:p");
}

TEST_CASE_METHOD(XmlFixture, "an XML error names its place") {
  CHECK(round_trip("<a>\n<b></a>") == "error on line 2 at column 6: mismatched tag");
}

TEST_CASE_METHOD(XmlFixture, "an XHTML doctype brings the named characters of HTML") {
  round_trip(
      R"(<!DOCTYPE a PUBLIC "-//W3C//DTD XHTML 1.0 Strict//EN" "x.dtd"><a b="&copy;">&nbsp;&LT;&amp;</a>)");
  CHECK(document->first_element_child()->child_text() == "\u00a0<&");
  CHECK(document->first_element_child()->attribute_or_empty("b"_name) == "\u00a9");
}

TEST_CASE_METHOD(XmlFixture, "an external entity is not read") {
  round_trip(R"(<!DOCTYPE a [<!ENTITY inner "i"><!ENTITY outer SYSTEM "outer.txt">]><a>&inner;&outer;</a>)");
  CHECK(document->first_element_child()->child_text() == "i");
}

TEST_CASE_METHOD(XmlFixture, "an XML fragment has the prefixes of its context") {
  round_trip(R"(<a xmlns="urn:a" xmlns:p="urn:p"><b/></a>)");
  dom::Element& context = *document->first_element_child()->first_element_child();
  const auto fragment = xml::parse_fragment(context, "<c/><p:d/>", html::ScriptingMode::inert);
  REQUIRE(fragment);
  CHECK(dom::outer_xml(**fragment) == R"(<c xmlns="urn:a"/><p:d xmlns:p="urn:p"/>)");
  CHECK_FALSE(xml::parse_fragment(context, "<c>", html::ScriptingMode::inert));
}

TEST_CASE_METHOD(XmlFixture, "the XML parser stops after each script") {
  XmlParser parser(*document, html::ScriptingMode::normal);
  parser.append(R"(<html xmlns="http://www.w3.org/1999/xhtml"><script>code</script><p/></html>)");
  parser.close();
  std::size_t budget = SIZE_MAX;
  const XmlParser::Progress progress = parser.parse(budget);
  REQUIRE(progress.script);
  CHECK(progress.script->child_text() == "code");
  CHECK(progress.script->next_sibling() == nullptr);
  CHECK(parser.parse(budget).stop == XmlParser::Stop::finished);
  CHECK(progress.script->next_sibling() != nullptr);
}

}  // namespace bulkhead::xml
