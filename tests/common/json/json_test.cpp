#include "common/json/json_object.h"
#include "common/json/json_reader.h"
#include "tests/support/must.h"
#include "tests/support/runner/catch.h"

namespace bulkhead {

TEST_CASE("JSON is one valid line whatever bytes go into it") {
  CHECK(JsonObject().add("text", "a\"\n\x1b\xff").add("share", 0.1).add("on", true).text() ==
        "{\"text\":\"a\\\"\\n\\u001b\xef\xbf\xbd\",\"share\":0.1,\"on\":true}");
}

TEST_CASE("a fraction comes back from JSON exactly") {
  for (const double number : {0.1 + 0.2, 1.0 / 3, 123456.789012345678, 5e-324, 1.7976931348623157e308}) {
    CHECK(number_of(test::must(parse_json_object(JsonObject().add("n", number).text())), "n") == number);
  }
}

TEST_CASE("half of a surrogate pair in JSON becomes a replacement character, and a whole pair stays") {
  const auto object = test::must(parse_json_object(R"({"text": "\ud83d|\ud83d\ude00|\\ud83d"})"));
  CHECK(text_of(object, "text") == "\uFFFD|\U0001F600|\\ud83d");
}

TEST_CASE("JSON that is cut short, too deep or followed by more is refused") {
  CHECK_THAT(parse_json("[1] 2").error().message, Catch::EndsWith("at byte 4"));
  CHECK_FALSE(parse_json("{\"a\":"));
  CHECK_FALSE(parse_json(std::string(5000, '[') + std::string(5000, ']')));
  CHECK_FALSE(parse_json("\"\xff\""));
  CHECK(parse_json("\"\xff\"", InvalidUtf8::keep));
}

TEST_CASE("a JSON member of the wrong type is not found") {
  const auto object = test::must(parse_json_object(R"({"text": 1, "flag": "true"})"));
  CHECK_FALSE(find_text(object, "text"));
  CHECK_FALSE(find_flag(object, "flag"));
  CHECK(find_number(object, "text") == 1);
}

}  // namespace bulkhead
