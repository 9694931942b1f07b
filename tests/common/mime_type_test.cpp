#include "common/mime_type.h"

#include "tests/support/runner/catch.h"

namespace bulkhead {
namespace {

std::string normalized_type(std::string_view text) {
  const std::optional<MimeType> type = MimeType::parse(text);
  return type ? type->serialize() : "invalid";
}

TEST_CASE("a MIME type needs a type and a subtype") {
  CHECK(normalized_type(" Text/HTML \n") == "text/html");
  for (const char* text : {"", "text", "text/", "/html", "text /html", "text/html/x", "text;a=b/c"}) {
    CHECK(normalized_type(text) == "invalid");
  }
}

TEST_CASE("bad and repeated MIME parameters are dropped") {
  CHECK(normalized_type("a/b; Charset=UTF-8 ;charset=x;flag;empty=;b ad=1") == "a/b;charset=UTF-8");
  CHECK(normalized_type(R"(a/b;x="1;\"2"junk;y="";z="\)") == R"(a/b;x="1;\"2";y="";z="\\")");
  CHECK(MimeType::parse("text/html;charset=\"gbk\"")->parameter("charset") == "gbk");
  CHECK(!MimeType::parse("text/html")->parameter("charset"));
}

TEST_CASE("MIME types fall into their groups") {
  CHECK(MimeType::parse("application/x-javascript;a=b")->is_javascript());
  CHECK(!MimeType::parse("application/json")->is_javascript());
  CHECK(MimeType::parse("application/ld+json")->is_json());
  CHECK(!MimeType::parse("application/xhtml+xml")->is_html());
}

TEST_CASE("a file's type comes from its extension") {
  CHECK(mime_type_for_path("/a.b/Page.HTML") == "text/html");
  CHECK(mime_type_for_path("x.mjs") == "text/javascript");
  CHECK(mime_type_for_path("/a.html/README") == kUnknownMimeType);
}

}  // namespace
}  // namespace bulkhead
