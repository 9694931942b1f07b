#include "renderer-process/js/binder.h"

#include <fmt/format.h>

#include "tests/support/realm/test_realm.h"
#include "tests/support/runner/catch.h"

namespace bulkhead::js {
namespace {

enum class Flavour { plain, sea_salt };
constexpr auto idl_names(Flavour /*tag*/) {
  return names("plain", "sea-salt");
}

struct BaseOptions {
  bool zesty = false;
  void declare(Members& members) { members({{"zesty", zesty}}); }
};

struct Options : BaseOptions {
  Flavour flavour = Flavour::plain;
  std::optional<int> count;
  std::optional<Nullable<std::string>> note;
  void declare(Members& members) {
    BaseOptions::declare(members);
    members({{"note", note}, {"flavour", flavour}, {"count", count}});
  }
};

struct Order {
  static constexpr bool kIsRequired = true;
  std::string dish;
  void declare(Members& members) { members({required("dish", dish)}); }
};

struct Sample final : Cell {
  BULKHEAD_INTERFACE("Sample", nullptr)
  Flavour flavour = Flavour::plain;
};

template <typename T>
T echo(T value) {
  return value;
}

using Mixed =
    std::variant<Root<Sample>, BufferSource, Callback, std::vector<int>, Options, bool, double, std::string>;

void bind_sample() {
  Binder<Sample>(kEverywhere)
      .constructor([] { return make<Sample>(); })
      .attribute(
          "flavour", [](Sample& self) { return self.flavour; },
          [](Sample& self, Flavour flavour) { self.flavour = flavour; })
      .unforgeable("sealed", [](Sample& /*self*/) { return true; })
      .method("taste", [](Sample& /*self*/, const Any& /*first*/, const Value& /*second*/) {})
      .unscopable({"taste"})
      .static_method("ushort", echo<std::uint16_t>)
      .static_method("long", echo<std::int32_t>)
      .static_method("longlong", echo<std::int64_t>)
      .static_method("clamped", echo<Clamp<std::uint8_t>>)
      .static_method("enforced", echo<EnforceRange<std::int8_t>>)
      .static_method("enforcedWide", echo<EnforceRange<std::uint64_t>>)
      .static_method("finite", echo<Finite>)
      .static_method("dom", echo<std::string>)
      .static_method("usv", echo<UsvString>)
      .static_method("bytes", echo<ByteString>)
      .static_method("nullToEmpty", echo<NullToEmpty>)
      .static_method("nullable", echo<Nullable<std::string>>)
      .static_method("optional", echo<std::optional<std::string>>)
      .static_method("enumeration", echo<Flavour>)
      .static_method("options", echo<Options>)
      .static_method("order", echo<Order>)
      .static_method("sequence", echo<std::vector<int>>)
      .static_method("record", echo<Record<UsvString, int>>)
      .static_method("variadic", echo<Variadic<int>>)
      .static_method("mixed", [](const Mixed& value) { return value.index(); })
      .static_method("narrow", [](const std::variant<Root<Sample>, int>& value) { return value.index(); })
      .static_method("promised", [](int /*number*/) { return Promise::pending(); })
      .static_method(
          "overloaded", [](int /*x*/, int /*y*/, int /*z*/) { return "three"; },
          [](int /*x*/, const std::string& /*name*/) { return "string"; },
          [](int /*x*/, const Options& /*options*/) { return "options"; });
}

struct SampleRealm : TestRealm {
  SampleRealm() { [[maybe_unused]] static const bool is_bound = (bind_sample(), true); }

  // The result of a static method, as JSON.
  std::string call(std::string_view expression) const {
    return evaluate(fmt::format("JSON.stringify(Sample.{})", expression));
  }
  bool refuses(std::string_view expression) const { return call(expression).starts_with("throws TypeError"); }
};

}  // namespace

TEST_CASE("integers wrap, clamp or throw") {
  const SampleRealm realm;
  CHECK(realm.call("ushort(65537.9)") == "1");
  CHECK(realm.call("ushort(-1)") == "65535");
  CHECK(realm.call("long(2 ** 31)") == "-2147483648");
  CHECK(realm.call("long(Infinity)") == "0");
  CHECK(realm.call("longlong(-(2 ** 40))") == "-1099511627776");
  CHECK(realm.call("clamped(300)") == "255");
  CHECK(realm.call("clamped(2.5)") == "2");
  CHECK(realm.call("clamped(NaN)") == "0");
  CHECK(realm.call("enforced(-128.9)") == "-128");
  CHECK(realm.refuses("enforced(128)"));
  CHECK(realm.refuses("enforced(NaN)"));
  CHECK(realm.call("enforcedWide(2 ** 53 - 1)") == "9007199254740991");
  CHECK(realm.refuses("enforcedWide(2 ** 53)"));
  CHECK(realm.refuses("enforcedWide(-1)"));
  CHECK(realm.call("finite('1.5')") == "1.5");
  CHECK(realm.refuses("finite(Infinity)"));
}

TEST_CASE("each kind of string keeps, replaces or refuses what it should") {
  const SampleRealm realm;
  CHECK(realm.call(R"(dom('é\ud800😀'))") == R"("é\ud800😀")");
  CHECK(realm.call(R"(usv('é\ud800😀'))") == "\"é\uFFFD😀\"");
  CHECK(realm.call("bytes('é')") == R"("é")");
  CHECK(realm.refuses("bytes('€')"));
  CHECK(realm.call("dom(null)") == R"("null")");
  CHECK(realm.call("nullToEmpty(null)") == R"("")");
  CHECK(realm.call("nullToEmpty(undefined)") == R"("undefined")");
  CHECK(realm.refuses("dom(Symbol())"));
}

TEST_CASE("a nullable argument is required, and an optional one is not nullable") {
  const SampleRealm realm;
  CHECK(realm.refuses("nullable()"));
  CHECK(realm.call("nullable(undefined)") == "null");
  CHECK(realm.call("optional()") == "null");
  CHECK(realm.call("optional(null)") == R"("null")");
}

TEST_CASE("an enumeration refuses other strings, which an attribute ignores") {
  const SampleRealm realm;
  CHECK(realm.call("enumeration('sea-salt')") == R"("sea-salt")");
  CHECK(realm.call("enumeration('Plain')") == "throws TypeError: 'Plain' is not one of 'plain', 'sea-salt'");
  CHECK(realm.evaluate("s = new Sample; s.flavour = 'sea-salt'; s.flavour = 'other'; s.flavour") ==
        "sea-salt");
}

TEST_CASE("a dictionary is read in alphabetical order, its base first") {
  const SampleRealm realm;
  CHECK(realm.evaluate("log = []; Sample.options(new Proxy({}, {get(_, name) { log.push(name); }})); log") ==
        "zesty,count,flavour,note");
  CHECK(realm.call("options()") == R"({"zesty":false,"flavour":"plain"})");
  CHECK(realm.call("options({count: '2', note: null})") ==
        R"({"zesty":false,"count":2,"flavour":"plain","note":null})");
  CHECK(realm.refuses("options(123)"));
  CHECK(realm.call("order({})") == "throws TypeError: the member 'dish' is required");
  CHECK(realm.call("order.length") == "1");
}

TEST_CASE("sequences and records are converted element by element") {
  const SampleRealm realm;
  CHECK(realm.call("sequence(new Set(['1', 2.5]))") == "[1,2]");
  CHECK(realm.call("sequence(list = [{valueOf() { list.push(8); return 7; }}])") == "[7,8]");
  CHECK(realm.refuses("sequence('12')"));
  CHECK(realm.refuses("sequence({})"));
  CHECK(realm.call(R"(record({b: '1', '\ud800': 2, '\ud801': 3, __proto__: {c: 4}}))") ==
        "{\"b\":1,\"\uFFFD\":3}");
  CHECK(realm.refuses("record({[Symbol()]: 1})"));
  CHECK(realm.call("variadic('1', 2)") == "[1,2]");
}

TEST_CASE("a union takes the member that suits the value best") {
  const SampleRealm realm;
  CHECK(realm.evaluate("[new Sample, new Uint8Array, () => {}, [], {}, true, 1, '', null, 1n].map(v => "
                       "Sample.mixed(v))") == "0,1,2,3,4,5,6,7,4,7");
  CHECK(realm.call("narrow({})") == "1");
}

TEST_CASE("overloads are chosen by count, and then by the first argument that differs") {
  const SampleRealm realm;
  CHECK(realm.call("overloaded(1, 2, 3, 4)") == R"("three")");
  CHECK(realm.call("overloaded(1, 2)") == R"("string")");
  CHECK(realm.call("overloaded(1, {})") == R"("options")");
  CHECK(realm.call("overloaded(1, null)") == R"("options")");
  CHECK(realm.call("overloaded(1)") == R"("options")");
  CHECK(realm.refuses("overloaded()"));
  CHECK(realm.call("overloaded.length") == "1");
}

TEST_CASE("a missing argument or a wrong receiver throws, or rejects the promise") {
  const SampleRealm realm;
  CHECK(realm.refuses("prototype.taste.call(new Sample)"));
  CHECK(realm.call("prototype.taste.call(new Sample, undefined)") == "undefined");
  CHECK(realm.refuses("prototype.taste.call({}, 1)"));
  realm.evaluate("Sample.promised().catch(error => { reason = error.name; })");
  CHECK(realm.evaluate("reason") == "TypeError");
}

TEST_CASE("members have the shapes that Web IDL gives them") {
  const SampleRealm realm;
  CHECK(
      realm.evaluate("d = Object.getOwnPropertyDescriptor(Sample.prototype, 'flavour');"
                     "[d.get.name, d.get.length, d.set.name, d.set.length, d.enumerable, d.configurable]") ==
      "get flavour,0,set flavour,1,true,true");
  CHECK(realm.evaluate("d = Object.getOwnPropertyDescriptor(new Sample, 'sealed');"
                       "[d.get === Object.getOwnPropertyDescriptor(new Sample, 'sealed').get, "
                       "d.configurable, new Sample().sealed,"
                       " 'sealed' in Sample.prototype]") == "true,false,true,false");
  CHECK(realm.evaluate("Object.keys(Sample.prototype).sort()") == "flavour,taste");
  CHECK(realm.evaluate("with (new Sample) [typeof taste, typeof flavour]") == "undefined,string");
  CHECK(realm.evaluate("String(new Sample)") == "[object Sample]");
}

}  // namespace bulkhead::js
