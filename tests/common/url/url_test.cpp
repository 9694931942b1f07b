#include "common/url/url.h"

#include <array>
#include <random>

#include "common/url/file_url.h"
#include "common/url/form_urlencoded.h"
#include "tests/support/runner/catch.h"

namespace bulkhead {
namespace {

std::string resolved(std::string_view input, std::string_view base = "http://b.test/x/y?q#f") {
  const Result<Url> url = Url::parse(input, *Url::parse(base));
  return url ? url->href() : url.error().message;
}

std::string random_url_text(std::mt19937& random) {
  static constexpr auto kPieces = std::to_array<std::string_view>(
      {"http:", "file:", "x:", "/",  "//", "\\",        ".",     "..", "%2e", "%", "?", "#",    "@",
       ":",     "80",    "0x", "C|", "c:", "localhost", "[::1]", " ",  "\t",  "a", "é", "\xff", "xn--"});
  std::string text;
  for (auto left = random() % 8; left > 0; --left) {
    text += kPieces[random() % kPieces.size()];
  }
  return text;
}

TEST_CASE("a relative URL takes what it lacks from its base") {
  CHECK(resolved("") == "http://b.test/x/y?q");
  CHECK(resolved("#g") == "http://b.test/x/y?q#g");
  CHECK(resolved("?r") == "http://b.test/x/y?r");
  CHECK(resolved("z") == "http://b.test/x/z");
  CHECK(resolved("../../z/%2e") == "http://b.test/z/");
  CHECK(resolved("\\\\c.test") == "http://c.test/");
  CHECK(resolved("../b.js", "file:///srv/app/a.html") == "file:///srv/b.js");
}

TEST_CASE("hosts and ports are normalised") {
  CHECK(resolved("HTTP://Bücher.TEST:080") == "http://xn--bcher-kva.test/");
  CHECK(resolved("http://0x7f.1") == "http://127.0.0.1/");
  CHECK(resolved("http://[0:0:1:0:0:0:1.2.3.4]:81") == "http://[0:0:1::102:304]:81/");
  CHECK(resolved("http://a.test\\@b.test/") == "http://a.test/@b.test/");
}

TEST_CASE("a bad URL is refused with its cause") {
  CHECK(Url::parse("a.test").error().message == "invalid URL: it has no scheme");
  CHECK(resolved("https://") == "invalid URL: it has no host");
  CHECK(resolved("http://a:65536") == "invalid URL: its port is not a number from 0 to 65535");
  CHECK(resolved("http://[::1") == "invalid URL: its host is not an IPv6 address");
  CHECK(resolved("http://1.2.3.256") == "invalid URL: its host ends in a number, but is not an IPv4 address");
  CHECK(resolved("http://a b") == "invalid URL: its host has a character that hosts cannot have");
  CHECK(resolved("x", "about:blank") == "invalid URL: it is relative, and about: URLs cannot be a base");
}

TEST_CASE("no URL is longer than the limit, even after encoding or a setter") {
  const std::string start = "data:,";
  Result<Url> longest = Url::parse(start + std::string(kLongestUrl - start.size(), 'a'));
  REQUIRE(longest);
  longest->set_hash("x");
  CHECK(!longest->fragment());
  CHECK(resolved(longest->href() + 'a') == "invalid URL: it is longer than 2 MiB");
  CHECK(!Url::parse(start + std::string(kLongestUrl / 2, '\x80')));
}

TEST_CASE("every URL parses back from its own text") {
  const auto setters = std::to_array(
      {&Url::set_protocol, &Url::set_host_and_port, &Url::set_pathname, &Url::set_search, &Url::set_hash});
  std::mt19937 random(1);
  Url base;
  int parsed = 0;
  for (int round = 0; round < 20000; ++round) {
    const std::string text = random_url_text(random);
    const Result<Url> url = Url::parse(text, base);
    if (!url) continue;
    const Result<Url> again = Url::parse(url->href());
    if (!again || *again != *url) FAIL(text << " against " << base.href());
    ++parsed;
    base = *url;
    (base.*setters[random() % setters.size()])(random_url_text(random));
  }
  CHECK(parsed > 5000);
}

TEST_CASE("any path survives a trip through a file URL") {
  const std::filesystem::path path = "/C|/50%25 #1?\\\n\xff é.html ";
  CHECK(*path_from_file_url(*file_url_from_path(path)) == path);
  CHECK(file_url_from_path("/a b/c.html")->href() == "file:///a%20b/c.html");
}

TEST_CASE("a file URL that names no local path is refused") {
  CHECK(!path_from_file_url(*Url::parse("file://other.test/a")));
  CHECK(!path_from_file_url(*Url::parse("file:///a%2f..%2fb")));
  CHECK(!path_from_file_url(*Url::parse("file:///a%00.html")));
}

TEST_CASE("form fields are decoded and encoded") {
  const FormFields fields = {{"a b", "é&=+"}, {"flag", ""}, {"", "%zz"}, {"bad", "\uFFFD"}};
  CHECK(parse_form_urlencoded("a+b=%C3%A9%26=%2B&&flag&=%zz&bad=%FF") == fields);
  CHECK(serialize_form_urlencoded(fields) == "a+b=%C3%A9%26%3D%2B&flag=&=%25zz&bad=%EF%BF%BD");
}

}  // namespace
}  // namespace bulkhead
