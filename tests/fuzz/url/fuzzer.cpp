// A URL crosses processes as text, so that text has to parse to the same text and the same site.
#include "common/url/site.h"
#include "common/url/url.h"
#include "tests/fuzz/support/fuzz.h"

namespace bulkhead {

void fuzz(std::string_view input) {
  static const Url base = *Url::parse("http://a.test/b/c?d");
  for (const Result<Url>& url : {Url::parse(input), Url::parse(input, base)}) {
    if (!url) continue;
    const Result<Url> again = Url::parse(url->href());
    BULKHEAD_CHECK(again && again->href() == url->href());
    const Site site = Site::of(Origin::of(*url));
    BULKHEAD_CHECK(site.is_opaque() || site == Site::of(Origin::of(*again)));
  }
}

}  // namespace bulkhead
