#include "common/wtf8.h"

#include "tests/support/runner/catch.h"

namespace bulkhead {

TEST_CASE("WTF-8 keeps lone surrogates, and encodes a pair as one character") {
  const std::u16string units{u'a', 0xd83d, u'b', 0xd83d, 0xde00, 0xde00};
  CHECK(to_wtf8(units) ==
        "a\xed\xa0\xbd"
        "b\xf0\x9f\x98\x80\xed\xb8\x80");
  CHECK(to_utf16(to_wtf8(units)) == units);
  CHECK(to_utf16("a\xff") == u"a\uFFFD");
}

TEST_CASE("well-formed text has one replacement character for each lone surrogate") {
  CHECK(to_well_formed("x\xed\xa0\xbdy") == "x\uFFFDy");
  CHECK(to_well_formed("\xed\xa0\xbd\xed\xb8\x80") == "\U0001F600");
  CHECK(to_well_formed("\uD55C") == "\uD55C");
  CHECK_FALSE(has_surrogates("\uD55C"));
}

}  // namespace bulkhead
