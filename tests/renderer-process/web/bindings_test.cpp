// What Web IDL asks of the arguments of particular APIs. The rules themselves are tested in
// js/binder_test.cpp.

#include "tests/renderer-process/web/fixtures.h"
#include "tests/support/runner/catch.h"
#include "tests/support/test_shell.h"

namespace bulkhead::test {
namespace {

// The value of each expression, or the name of its exception, one to a line.
std::string outcomes_of(const std::vector<std::string>& expressions) {
  std::string script;
  for (const std::string& expression : expressions) {
    script += "try { console.log(String(" + expression + ")) } catch (error) { console.log(error.name) }\n";
  }
  return printed_by(script);
}

}  // namespace

TEST_CASE("missing arguments and options of the wrong type throw") {
  for (const char* call :
       {"new File([], 'n', 123)", "new Blob([], {endings: 'dos'})", "postMessage()", "postMessage(0, '*', 1)",
        "new MessageChannel().port1.postMessage()", "structuredClone()", "setTimeout()",
        "localStorage.setItem('a')", "new Request('http://a.test/', {cache: 'standard'})",
        "new Headers({a: '€'})", "new Headers([['a']])", "new FormData().append('a', 'text', 'name')",
        "new ReadableStream({pull: 1})", "new CountQueuingStrategy({})",
        "new Worker('data:,', {type: 'other'})", "performance.mark('a', {startTime: NaN})",
        "history.pushState(0)"}) {
    INFO(call);
    CHECK(outcomes_of({call}) == "TypeError\n");
  }
}

TEST_CASE("options, unions and overloads reach their APIs") {
  CHECK(outcomes_of({"new Blob(['a\\r\\nb', new Uint8Array(2), new Blob(['c'])], {endings: 'native'}).size",
                     "new Blob(['abc']).slice(-(2 ** 40), 1.5).size",
                     "new File([], 'n', {lastModified: 2 ** 40}).lastModified", "new URLSearchParams({a: 1})",
                     "new URLSearchParams(new Map([['b', 2]]))", "new Headers({a: 'é'}).get('a')",
                     "new Response(new URLSearchParams).headers.get('content-type')",
                     "performance.measure('m', {end: 5, duration: 2}).startTime"}) ==
        "6\n2\n1099511627776\na=1\nb=2\né\napplication/x-www-form-urlencoded;charset=UTF-8\n3\n");
}

TEST_CASE("a request gives back each value of its enumerations") {
  CHECK(printed_by(
            "const values = {mode: ['no-cors', 'cors', 'same-origin'], credentials: ['omit', 'include'],"
            "  redirect: ['error', 'manual'], cache: ['default', 'no-store', 'force-cache'],"
            "  referrerPolicy: ['', 'no-referrer', 'no-referrer-when-downgrade', 'same-origin', 'origin', "
            "'strict-origin',"
            "    'origin-when-cross-origin', 'strict-origin-when-cross-origin', 'unsafe-url']};"
            "console.log(Object.entries(values).every(([option, all]) =>"
            "  all.every((value) => new Request('http://a.test/', {[option]: value})[option] === value)))") ==
        "true\n");
}

TEST_CASE("a lone surrogate survives in the DOM, and is replaced wherever text leaves the page") {
  const TemporaryFolder folder{{"page.html", R"(<script>document.title = "t\ud800"</script>)"}};
  TestShell shell;
  CHECK(shell.ok("open " + (folder.path() / "page.html").string()).at("title") == "t\uFFFD");
  CHECK(shell
            .ok(R"(eval 1 document.body.title = document.body.textContent = "a\ud800";)"
                R"(escape(document.body.title + document.body.textContent))")
            .at("value") == "a%uD800a%uD800");
  CHECK(shell.ok(R"(eval 1 Object.assign(document.createElement("a"), {href: "http://a.test/\ud800"}).href)")
            .at("value") == "http://a.test/%EF%BF%BD");
  shell.ok(R"(eval 1 console.log("c\ud800"))");
  CHECK(shell.wait_for_console("c").at("text") == "c\uFFFD");
}

}  // namespace bulkhead::test
