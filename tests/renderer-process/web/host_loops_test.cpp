#include "tests/renderer-process/web/fixtures.h"
#include "tests/support/runner/catch.h"

namespace bulkhead::test {

TEST_CASE("the node loop prints what Node.js prints, and ends as it does") {
  const std::string script = fixture(GENERATE("node/phases.js", "node/timer-objects.js", "node/module.mjs",
                                              "node/throws.js", "node/rejects.js"));
  CAPTURE(script);
  const ProgramRun node =
      run_program({.argv = {"/usr/bin/env", "node", script}, .environment = {"NO_COLOR=1"}});
  const ProgramRun ours = run_bulkhead({"run", "--loop=node", script});
  REQUIRE(!node.out.empty());
  CHECK(ours.out == node.out);
  CHECK(ours.status == node.status);
}

TEST_CASE("only the classic loop fires mutation events, and it fires them at once") {
  const std::string page = fixture("classic/mutation-events.html");
  CHECK(run_bulkhead({"run", "--loop=classic", page}).out ==
        "DOMNodeInserted P\nDOMNodeInsertedIntoDocument\nDOMSubtreeModified DIV\nappended\n"
        "DOMCharacterDataModified #text\nDOMSubtreeModified #text\n"
        "DOMNodeRemoved P\nDOMNodeRemovedFromDocument, connected true\nDOMSubtreeModified DIV\n"
        "removed; setImmediate is function\n");
  CHECK(run_bulkhead({"run", page}).out == "appended\nremoved; setImmediate is undefined\n");
}

TEST_CASE("mutation listeners that rearrange the tree cannot break it") {
  CHECK(run_bulkhead({"run", "--loop=classic", fixture("classic/meddling-listeners.html")}).out ==
        "sound true, some refused true\n");
}

TEST_CASE("the classic loop's setImmediate goes ahead of a 0 ms timer") {
  CHECK(run_file("a.js", "setTimeout(console.log, 0, 'timer'); setImmediate(console.log, 'immediate')",
                 {"--loop=classic"})
            .out == "immediate\ntimer\n");
}

TEST_CASE("the wsh loop delivers events only during Sleep, and ends with its script") {
  const ProgramRun run = run_bulkhead({"run", "--loop=wsh", fixture("wsh/sleeps.js")});
  CHECK(run.out == "timers: undefined undefined\nheard 1\nwhile busy, heard 1\nheard 2\nthe end\n");
  CHECK(run.status == 0);
}

// The standard runs no job for a document that is not fully active. Chromium runs this one.
TEST_CASE("an async function ends at its next await once its frame is removed") {
  CHECK(run_bulkhead({"run", fixture("pages/await-in-removed-frame.html")}).out == "removing\ndone\n");
}

}  // namespace bulkhead::test
