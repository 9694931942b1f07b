// What a renderer tells its user: explanations, errors, console text and pending work.

#include <regex>

#include "tests/renderer-process/web/fixtures.h"
#include "tests/support/runner/catch.h"
#include "tests/support/test_site.h"

namespace bulkhead::test {

TEST_CASE("explain names each task's source and cause, and the line of each microtask") {
  const ProgramRun run = run_bulkhead({"run", "--explain", fixture("pages/explained.js")});
  CHECK(run.out == "resumed\nthen\ntimer\n");
  // How long things take is up to the machine.
  const std::string story =
      std::regex_replace(run.err, std::regex(", waited [0-9.]+ ms|  a long task.*\n"), "");
  CHECK_THAT(story, Catch::Contains("task 1 [networking] explained.js has arrived\n"
                                    "  script at explained.js:1\n"
                                    "    \"ping\" listener on Window at explained.js:11\n"
                                    "    microtask (promise) job() resumes after await at explained.js:5\n"
                                    "      console.log: resumed\n"
                                    "    microtask (promise) at explained.js:10\n"
                                    "      console.log: then\n"
                                    "    microtask (queueMicrotask) queued() at explained.js:11\n"
                                    "task 2 [timer] setTimeout 0 ms, queued by explained.js:1\n"
                                    "  callback later() at explained.js:1\n"
                                    "    console.log: timer\n"));
}

TEST_CASE("a script file gets no rendering update that it did not ask for") {
  const ProgramRun run = run_file("a.js", "setTimeout(() => {}, 50)", {"--explain"});
  CHECK_THAT(run.err, Catch::Contains("[timer]") && !Catch::Contains("[rendering]"));
}

TEST_CASE("explain stops listing the steps of a task that has very many") {
  const ProgramRun run =
      run_file("a.js", "let n = 0; (function f() { if (++n < 5000) queueMicrotask(f) })()", {"--explain"});
  CHECK_THAT(run.err, Catch::Contains("only its first 500 steps are told"));
  CHECK(std::ranges::count(run.err, '\n') < 600);
}

TEST_CASE("explain=long tells a long task and nothing of what is in it") {
  const ProgramRun run =
      run_file("a.js", "\nsetTimeout(() => { for (const end = Date.now() + 80; Date.now() < end;); })",
               {"--explain=long"});
  CHECK_THAT(run.err, Catch::Contains("long task 2 [timer] setTimeout 0 ms, queued by a.js:2") &&
                          !Catch::Contains("callback"));
}

TEST_CASE("an error names its file, line and column") {
  CHECK_THAT(run_file("a.js", "1;\n  let x = (1 +;").err,
             Catch::Contains("/a.js:2:15: Uncaught SyntaxError"));
  CHECK_THAT(run_file("a.mjs", "1;\n  let x = (1 +;").err,
             Catch::Contains("/a.mjs:2:15: Uncaught SyntaxError"));
  CHECK_THAT(run_file("a.html", "\r\n<script>)</script>").err,
             Catch::Contains("/a.html:2:9: Uncaught SyntaxError"));
  CHECK_THAT(run_file("a.js", "\n  throw 'text'").err, Catch::Contains("/a.js:2:3: Uncaught text"));
  CHECK_THAT(run_file("a.js", "\ndocument.querySelector('#')").err,
             Catch::Contains("/a.js:2:10: Uncaught SyntaxError: '#'"));
}

TEST_CASE("a time-out lists timers and busy workers by source line, and leaves out idle workers") {
  const ProgramRun run = run_file("a.js",
                                  "setInterval(() => {}, 60000);\n"
                                  "new Worker('data:text/javascript,for(;;);');\n"
                                  "new Worker('data:text/javascript,').terminate();",
                                  {"--timeout=2s"});
  CHECK(run.status == 3);
  CHECK_THAT(run.err, Catch::Contains("setInterval 60000 ms, queued by a.js:1") &&
                          Catch::Contains("worker data:..., queued by a.js:2") && !Catch::Contains("a.js:3"));
}

TEST_CASE("a run is idle only when its workers' timers and messages are done") {
  CHECK(printed_by("new Worker('data:text/javascript,onmessage = (e) => setTimeout(() => "
                   "console.log(e.data), 50)').postMessage('late')") == "late\n");
}

TEST_CASE("a run waits for the work that a frame's load gives to its parent") {
  const TestSite site{
      {"frame.html", ""},
      {"page.html",
       "<body><script>setTimeout(() => { f = document.createElement('iframe'); f.src = "
       "location.hash.slice(1);"
       "f.onload = () => setTimeout(console.log, 100, 'late'); document.body.append(f) }, 50)</script>"}};
  for (const char* host : {"a.localhost", "b.localhost"}) {
    CHECK(run_bulkhead({"run", site.url("a.localhost", "/page.html#" + site.url(host, "/frame.html"))}).out ==
          "late\n");
  }
}

TEST_CASE("the console shows values and follows format specifiers") {
  CHECK(
      printed_by(
          "const o = {a: [1, 'x'], 'b c': new Set([-0])}; o.me = o; console.log(o, 2n, null, Symbol('s'))") ==
      "{ a: [ 1, 'x' ], 'b c': Set(1) { 0 }, me: [Circular] } 2n null Symbol(s)\n");
  CHECK(printed_by("console.log('%s is %d%%%c', '%d', 4.5, 'color: red', 'extra'); console.log('100%%')") ==
        "%d is 4% extra\n100%%\n");
  CHECK(printed_by("console.log(document.body, new TypeError('t'), {get x() { throw 1 }})") ==
        "<body> TypeError: t [an object that throws when read]\n");
}

TEST_CASE("a page reads the same in each way that people save it") {
  const std::string script = "<script>console.log(document.querySelector('p').textContent)</script>";
  const auto shown = [&](const std::string& start) {
    return run_file("a.html", start + "</p>" + script).out;
  };
  CHECK(shown("<p>caf\xc3\xa9\r\n\xe2\x82\xac") == "café\n€\n");
  CHECK(shown("\xef\xbb\xbf<meta charset=latin1><p>caf\xc3\xa9\n\xe2\x82\xac") == "café\n€\n");
  CHECK(shown("<meta charset=' ISO-8859-1'><p>caf\xe9\r\x80") == "café\n€\n");
  CHECK(shown("<meta http-equiv=Content-Type content='text/html; charset=sjis'><p>\x93\xfa") == "日\n");
  CHECK(shown("<p>\xff") == "\ufffd\n");

  std::string utf16 = "\xff\xfe";
  for (const char c : "<p>\xe9</p>" + script) {
    utf16 += {c, '\0'};
  }
  CHECK(run_file("a.html", utf16).out == "é\n");
}

}  // namespace bulkhead::test
