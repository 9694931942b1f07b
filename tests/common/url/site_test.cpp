#include "common/url/site.h"

#include <filesystem>
#include <iostream>

#include "common/subprocess.h"
#include "tests/support/runner/catch.h"

namespace bulkhead {
namespace {

Site site_of(std::string_view url) {
  return Site::of(Origin::of(*Url::parse(url)));
}

TEST_CASE("a site is the scheme and the registrable domain") {
  CHECK(site_of("http://www.a.test:8000/x").serialize() == "http://a.test");
  CHECK(site_of("https://x.y.a.co.uk/").serialize() == "https://a.co.uk");
  CHECK(site_of("https://a.github.io/") != site_of("https://b.github.io/"));
  CHECK(site_of("http://x.a.localhost/").serialize() == "http://a.localhost");
  CHECK(site_of("http://a.test/") != site_of("https://a.test/"));
  CHECK(site_of("blob:http://www.a.test/1234") == site_of("http://a.test/"));
}

TEST_CASE("the tenants of hosts that Debian 12's suffix list lacks are separate sites") {
  if (!std::filesystem::exists(sibling_program("public_suffix_list.dafsa"))) {
    std::cout << "SKIPPED: set-up has not fetched a current public suffix list\n";
    return;
  }
  CHECK(site_of("https://www.a.hf.space/").serialize() == "https://a.hf.space");
  CHECK(site_of("https://a.replit.app/") != site_of("https://b.replit.app/"));
  CHECK(site_of("https://x.a.b.ck/").serialize() == "https://a.b.ck");
  CHECK(site_of("https://x.www.ck/").serialize() == "https://www.ck");
}

TEST_CASE("a final dot does not merge sites") {
  CHECK(site_of("http://www.a.co.uk./").serialize() == "http://a.co.uk.");
  CHECK(site_of("http://a.com./") != site_of("http://b.com./"));
}

TEST_CASE("a host with no registrable domain is a site by itself") {
  CHECK(site_of("http://localhost:81/").serialize() == "http://localhost");
  CHECK(site_of("http://co.uk/").serialize() == "http://co.uk");
  CHECK(site_of("http://127.0.0.1:81/").serialize() == "http://127.0.0.1");
  CHECK(site_of("http://[::1]/").serialize() == "http://[::1]");
  CHECK(site_of("http://./").serialize() == "http://.");
}

TEST_CASE("local files share a site, and each opaque origin has its own") {
  CHECK(site_of("file:///a").serialize() == "file://");
  CHECK(site_of("file:///a") == site_of("file:///b/c"));
  CHECK(site_of("data:,x") != site_of("data:,x"));
  const Origin opaque = Origin::make_opaque();
  CHECK(Site::of(opaque) == Site::of(Origin(opaque)));
  CHECK(Site::of(opaque) != Site::for_error_pages());
}

}  // namespace
}  // namespace bulkhead
