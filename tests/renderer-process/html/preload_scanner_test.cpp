#include "renderer-process/html/preload_scanner.h"

#include <catch2/catch.hpp>

namespace bulkhead::html {
namespace {

std::string preloads_in(std::initializer_list<std::string_view> pieces) {
  PreloadScanner scanner(*Url::parse("http://a.test/"), false);
  std::string paths;
  for (const std::string_view piece : pieces) {
    for (const Preload& preload : scanner.scan(piece)) {
      paths += preload.url.href().substr(std::string_view("http://a.test").size());
    }
  }
  return paths;
}

}  // namespace

TEST_CASE("the preload scanner finds scripts, style sheets and images, also across pieces") {
  CHECK(preloads_in({"<script src=a></script><link rel=StyleSheet hr",
                     "ef=b><img src=' c '><script type=module src=d>"}) == "/a/b/c/d");
  CHECK(preloads_in({"<base href=/x/><base href=/y/><img src=a>"}) == "/x/a");
}

TEST_CASE("the preload scanner skips what the page would not fetch") {
  CHECK(preloads_in(
            {"<!-- <img src=a> --><noscript><img src=a></noscript><template><img src=a></template>"
             "<script>'<img src=a>'</script><textarea><img src=a></textarea><img src=a loading=lazy><img "
             "src=''>"
             "<script nomodule src=a></script><script type=text/plain src=a></script><link rel=next href=a>"
             "<svg><style/></svg><img src=data:,><img src=last>"}) == "/last");
}

TEST_CASE("the preload scanner stops at a Content Security Policy that the parser has yet to reach") {
  CHECK(preloads_in({"<img src=a><meta http-equiv=content-security-policy content=x><img src=b>"}) == "/a");
}

}  // namespace bulkhead::html
