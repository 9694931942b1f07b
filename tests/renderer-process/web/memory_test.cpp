#include "tests/renderer-process/web/fixtures.h"
#include "tests/support/runner/catch.h"
#include "tests/support/test_shell.h"

namespace bulkhead::test {
namespace {

std::int64_t private_kib(TestShell& shell, const boost::json::value& pid) {
  const boost::json::object ps = shell.ok("ps");
  for (const boost::json::value& process : ps.at("processes").as_array()) {
    if (process.at("pid") == pid) return process.at("private_kib").to_number<std::int64_t>();
  }
  FAIL("ps does not list the renderer");
  return 0;
}

}  // namespace

TEST_CASE("a page that makes and drops a million nodes with listeners stays flat in memory",
          "[no-sanitizer]") {
  TestShell shell;
  const boost::json::value pid = shell.ok("open " + fixture("pages/churn.html")).at("pid");
  shell.ok("eval 1 churn(100000)");
  const std::int64_t before = private_kib(shell, pid);
  CHECK(shell.ok("eval 1 churn(1000000)").at("value") == "mine");
  // Keeping them would take about 400 bytes each.
  CHECK(private_kib(shell, pid) - before < 40'000);
}

TEST_CASE("a node keeps its wrapper, its listeners and its whole tree across collections") {
  TestShell shell;
  shell.ok("open " + fixture("pages/churn.html"));
  CHECK(shell.ok("eval 1 survivors()").at("value") == "on a sibling, on a view, heard at the top");
}

TEST_CASE("a document that was navigated away from is freed, whatever it left pending", "[no-sanitizer]") {
  const TemporaryFolder folder{
      {"big.html",
       "<script>big = new Uint8Array(2e7).fill(1); setInterval(() => big, 1e6); requestIdleCallback(() => "
       "big);"
       "c = new MessageChannel; c.port1.onmessage = c.port2.onmessage = () => big;"
       "scheduler.postTask(() => big, {delay: 1e6, signal: new TaskController().signal});</script>"}};
  TestShell shell;
  const boost::json::value pid = shell.ok("open " + (folder.path() / "big.html").string()).at("pid");
  for (int i = 0; i < 30; ++i) {
    REQUIRE(shell.ok("reload 1").at("pid") == pid);
  }
  // Keeping them would take 600 MB.
  CHECK(private_kib(shell, pid) < 200'000);
}

TEST_CASE("a page with a timer frees the iframes that it replaces, and the channels that it drops") {
  const TemporaryFolder folder{{"page.html", R"(<body><script>
    const dropped = [];
    const tick = setInterval(() => {}, 10);
    async function use() {
      const frame = Object.assign(document.createElement("iframe"), {srcdoc: "<p>text"});
      await new Promise((resolve) => { frame.onload = resolve; document.body.append(frame) });
      const channel = new MessageChannel;
      await new Promise((resolve) => {
        channel.port1.onmessage = channel.port2.onmessage = () => resolve(channel);
        channel.port2.postMessage(0);
      });
      dropped.push(new WeakRef(frame.contentDocument), new WeakRef(channel.port1));
      frame.remove();
    }
    (async () => {
      for (let i = 0; i < 20; i++) await use();
      console.log(dropped.slice(0, 30).filter((each) => each.deref()).length);
      clearInterval(tick);
    })();
  </script>)"}};
  CHECK(run_bulkhead({"run", folder.path() / "page.html"}).out == "0\n");
}

TEST_CASE("a script that fills the heap with objects is told so", "[no-sanitizer]") {
  CHECK(printed_by("let list; try { for (;;) list = {list, a: 1, b: 2, c: 3} } catch (error) { list = null; "
                   "console.log(error) }") == "out of memory\n");
}

TEST_CASE("a page that allocates without end meets the limit and harms only itself", "[no-sanitizer]") {
  TestShell shell;
  shell.ok("open about:blank");
  shell.ok("open about:blank");
  const std::string script =
      "all = []; try { for (;;) all.push(new ArrayBuffer(1 << 26)) } catch { n = all.length; all = 0; n }";
  const std::int64_t buffers = shell.ok("eval 2 " + script).at("value").to_number<std::int64_t>();
  CHECK(buffers > 16);
  CHECK(buffers < 32);  // 2 GiB.
  CHECK(shell.ok("eval 1 6 * 7").at("value") == 42);
}

TEST_CASE("a page that starts workers without end meets the limit, and can go on after ending one") {
  CHECK(printed_by("const all = [], start = () => all.push(new Worker('data:text/javascript,'));"
                   "try { for (;;) start() } catch (error) { console.log(all.length, error.name) }"
                   "all.forEach((worker) => worker.terminate()); console.log(start())") ==
        "128 QuotaExceededError\n129\n");
}

TEST_CASE("workers that have finished, and that no script holds, give up their places") {
  CHECK(printed_by(
            "const job = (n) => new Promise((resolve) => {"
            "  const worker = new Worker('data:text/javascript,onmessage = (e) => postMessage(e.data + 1)');"
            "  worker.onmessage = (e) => resolve(e.data); worker.postMessage(n) });"
            "(async () => { let n = 0; while (n < 140) n = await job(n); console.log(n) })()") == "140\n");
}

TEST_CASE("a worker that no script holds lives while a timer or a port can still wake it") {
  CHECK(printed_by("const start = (code) => Object.assign(new Worker('data:text/javascript,' + code), "
                   "{onmessage: hear});"
                   "const {port1, port2} = new MessageChannel; let churning;"
                   "function hear({data}) {"
                   "  console.log(data);"
                   "  if (data == 'timer') port1.postMessage(0); else clearInterval(churning) }"
                   "start('onmessage = ({ports: [p]}) => { p.onmessage = () => postMessage(`port`) "
                   "}').postMessage(0, [port2]);"
                   "start('setTimeout(() => postMessage(`timer`), 500)');"
                   "churning = setInterval(() => new Blob([new ArrayBuffer(8 << 20)]), 50)") ==
        "timer\nport\n");
}

TEST_CASE("very deep trees are parsed, copied, searched, printed and freed without recursion") {
  CHECK(printed_by("let tip = document.createElement('b');"
                   "for (let i = 1; i < 100000; i++) { const outer = document.createElement('b'); "
                   "outer.append(tip); tip = outer }"
                   "console.log(tip.cloneNode(true).outerHTML.length, tip.querySelectorAll('b > b').length);"
                   "tip.innerHTML = '<i>'.repeat(2000); let depth = 0; for (; tip.lastChild; tip = "
                   "tip.lastChild) depth++;"
                   "console.log(depth)") == "700000 99999\n512\n");
}

}  // namespace bulkhead::test
