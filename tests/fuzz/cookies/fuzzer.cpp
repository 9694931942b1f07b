// Each line of the input is a Set-Cookie header from one site.
#include "browser-process/network/cookies/cookie_jar.h"
#include "common/text.h"
#include "tests/fuzz/support/fuzz.h"

namespace bulkhead {

void fuzz(std::string_view input) {
  static const CookieAccess own{*Url::parse("https://www.a.co.uk/b/c")};
  static const CookieAccess neighbour{*Url::parse("https://b.co.uk/b/c")};
  CookieJar jar;
  for (const std::string_view line : split(input, "\n")) {
    std::ignore = jar.store(line, own);
  }
  BULKHEAD_CHECK(jar.read(own).find_first_of("\r\n") == std::string::npos);
  BULKHEAD_CHECK(jar.read(neighbour).empty());
}

}  // namespace bulkhead
