#include "browser-process/network/cookies/cookie_jar.h"

#include "tests/support/must.h"
#include "tests/support/runner/catch.h"

namespace bulkhead::test {
namespace {

CookieAccess from(std::string_view url, SameSite reach = SameSite::strict) {
  return {must(Url::parse(url)), reach};
}

TEST_CASE("a cookie that names no SameSite goes with a cross-site POST only in its first two minutes") {
  CookieJar jar;
  CookieAccess own = from("http://a.test/");
  CookieAccess post{.url = own.url, .reach = SameSite::none, .is_cross_site_post = true, .now = own.now};
  must(jar.store("plain=1", own));
  must(jar.store("lax=1; SameSite=Lax", own));
  CHECK(jar.read(post) == "plain=1");
  CHECK(jar.read(from("http://a.test/", SameSite::none)).empty());

  own.now = post.now += std::chrono::minutes(2);
  must(jar.store("plain=1", own));
  CHECK(jar.read(post).empty());
  must(jar.store("plain=2", own));
  CHECK(jar.read(post) == "plain=2");
}

TEST_CASE("a cookie cannot be set for a public suffix or another host") {
  CookieJar jar;
  CHECK(!jar.store("a=1; Domain=co.uk", from("http://www.a.co.uk/")));
  CHECK(!jar.store("a=1; Domain=b.co.uk", from("http://www.a.co.uk/")));
  CHECK(!jar.store("a=1; Domain=0.0.1", from("http://127.0.0.1/")));
  CHECK(jar.store("wide=1; Domain=.A.co.uk", from("http://www.a.co.uk/")));
  CHECK(jar.store("own=2", from("http://www.a.co.uk/")));
  CHECK(jar.read(from("http://www.a.co.uk:8000/")) == "wide=1; own=2");
  CHECK(jar.read(from("http://mail.a.co.uk/")) == "wide=1");
}

TEST_CASE("plain HTTP can neither read, set nor shadow a Secure cookie") {
  CookieJar jar;
  CHECK(jar.store("id=1; Secure", from("https://a.test/")));
  CHECK(!jar.store("id=2; Domain=a.test", from("http://www.a.test/")));
  CHECK(!jar.store("other=2; Secure", from("http://a.test/")));
  CHECK(!jar.store("__Host-id=2; Secure; Domain=a.test", from("https://a.test/")));
  CHECK(jar.read(from("http://a.test/")).empty());
  CHECK(jar.read(from("https://a.test/")) == "id=1");
}

TEST_CASE("SameSite decides how far a cookie travels, and is Lax unless it is given") {
  CookieJar jar;
  for (const char* line : {"n=1; SameSite=None; Secure", "l=1", "s=1; SameSite=Strict"}) {
    CHECK(jar.store(line, from("https://a.test/")));
  }
  CHECK(jar.read(from("https://a.test/", SameSite::lax)) == "n=1; l=1");
  CHECK(jar.read(from("https://a.test/", SameSite::none)) == "n=1");
  CHECK(!jar.store("l=2", from("https://a.test/", SameSite::none)));
}

TEST_CASE("a cookie goes when it expires, or when its site has too many") {
  CookieJar jar;
  CookieAccess access = from("http://a.test/");
  CHECK(jar.store("brief=1; Max-Age=10", access));
  CHECK(jar.read(access) == "brief=1");
  access.now += std::chrono::seconds(10);
  CHECK(jar.read(access).empty());
  for (std::size_t i = 0; i <= CookieJar::kMostPerSite; ++i) {
    must(jar.store(fmt::format("c{}=1", i), access));
  }
  CHECK(jar.read(access).starts_with("c1=1; "));
}

TEST_CASE("all three of HTTP's date formats are read") {
  const WallTime expected(std::chrono::seconds(784111777));
  for (const char* text :
       {"Sun, 06 Nov 1994 08:49:37 GMT", "Sunday, 06-Nov-94 08:49:37 GMT", "Sun Nov  6 08:49:37 1994"}) {
    CHECK((parse_http_date(text) == expected));
  }
  CHECK(!parse_http_date("31 Feb 2020 00:00:00"));
}

}  // namespace
}  // namespace bulkhead::test
