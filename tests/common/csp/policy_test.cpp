// What needs https: or a default port, which the page cases in tests/pages/policies cannot have.
#include "common/csp/policy.h"

#include <catch2/catch.hpp>

namespace bulkhead::csp {
namespace {

bool allows_image(const std::string& sources, std::string_view url,
                  std::string_view page = "http://a.test/") {
  const Policy policy({"img-src " + sources, Origin::of(*Url::parse(page))});
  return policy.allows_url(Directive::img_src, *Url::parse(url));
}

}  // namespace

TEST_CASE("a source allows its secure counterpart, and never the reverse") {
  CHECK(allows_image("'self'", "https://a.test/"));
  CHECK(allows_image("http://b.test", "https://b.test/"));
  CHECK(allows_image("b.test:80", "https://b.test/"));
  CHECK_FALSE(allows_image("'self'", "http://a.test/", "https://a.test/"));
  CHECK_FALSE(allows_image("https://b.test", "http://b.test/"));
  CHECK_FALSE(allows_image("b.test", "http://b.test/", "https://a.test/"));
}

TEST_CASE("a source without a port allows only the default one") {
  CHECK(allows_image("https://b.test:443", "https://b.test/"));
  CHECK_FALSE(allows_image("https://b.test", "https://b.test:8443/"));
  CHECK_FALSE(allows_image("'self'", "https://a.test:8443/"));
  CHECK_FALSE(allows_image("b.test:65616", "http://b.test/"));
}

TEST_CASE("a wildcard host covers only the names beneath it") {
  CHECK(allows_image("*.b.test", "http://x.y.b.test/"));
  CHECK_FALSE(allows_image("*.b.test", "http://b.test/"));
  CHECK_FALSE(allows_image("*.b.test", "http://notb.test/"));
  CHECK_FALSE(allows_image("*b.test", "http://notb.test/"));
}

TEST_CASE("neither * nor 'self' covers a blob") {
  CHECK_FALSE(allows_image("* 'self'", "blob:http://a.test/1"));
  CHECK(allows_image("blob:", "blob:http://a.test/1"));
}

TEST_CASE("a violation names the directive that was fallen back to") {
  const Policy policy({"default-src 'none'; script-src 'self'", {}});
  CHECK(policy.describe_violation(Directive::worker_src) ==
        "is blocked by the Content Security Policy directive \"script-src 'self'\"");
}

}  // namespace bulkhead::csp
