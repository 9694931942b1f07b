#include "common/base64.h"

#include "tests/support/runner/catch.h"

namespace bulkhead {

TEST_CASE("base64 may have spaces and lack padding, but nothing else is forgiven") {
  CHECK(decode_base64("aGVs\nbG8=") == "hello");
  CHECK(decode_base64("/+8") == "\xff\xef");
  CHECK(decode_base64("YQ==") == "a");
  for (const char* text : {"a", "YQ=", "Y===", "YQ==YQ==", "a-b_"}) {
    CHECK(!decode_base64(text));
  }
}

}  // namespace bulkhead
