// What one renderer can cost the others, and the machine.

#include <csignal>

#include "common/file.h"
#include "tests/whole-browser/test_browser.h"

namespace bulkhead::test {
namespace {

// A page with a frame each of two other sites. A frame runs the script in a message, with that message's
// ports.
struct ThreeSites {
  ThreeSites() { browser.open(site.url("a.localhost", "/")); }

  int pid_of(std::string_view host) {
    for (const boost::json::object& row : browser.processes("renderer")) {
      if (text_of(row, "site").ends_with(host)) return number_of(row, "pid");
    }
    return must<int>(fail("no renderer of {}", host));
  }

  const TestSite site{{"index.html",
                       "<button onclick='clicked = true'>Click</button>"
                       "<iframe src='http://b.localhost:{{port}}/frame.html'></iframe>"
                       "<iframe src='http://c.localhost:{{port}}/frame.html'></iframe>"
                       "<script>heard = []; channel = new MessageChannel(); passOn = "
                       "'parent[1].postMessage(echo, `*`, ports)'</script>"},
                      {"frame.html",
                       "<script>echo = 'ports[0].onmessage = ({data}) => ports[0].postMessage(data)';"
                       "onmessage = ({data, ports}) => eval(data)</script>"}};
  TestBrowser browser;
};

int oom_score_of(int pid) {
  return std::stoi(must(read_file(fmt::format("/proc/{}/oom_score_adj", pid))));
}

}  // namespace

TEST_CASE_METHOD(
    ThreeSites,
    "a port that is passed on keeps its order, and then needs nothing of the process in the middle") {
  browser.eval(1,
               "channel.port1.onmessage = ({data}) => heard.push(data);"
               "frames[0].postMessage(passOn, '*', [channel.port2]);"
               "for (let i = 0; i < 2000; i++) channel.port1.postMessage(i)");
  browser.ok("wait 1 heard.length == 2000");
  CHECK(browser.eval(1, "heard.every((value, index) => value == index)") == true);
  // The frame has asked for the join by the time that it answers this.
  browser.eval(1,
               "new Promise((done) => { onmessage = () => done(); "
               "frames[0].postMessage('parent.postMessage(0, `*`)', '*') })");

  const int middle = pid_of("b.localhost");
  ::kill(middle, SIGSTOP);
  browser.eval(1, "channel.port1.postMessage('stopped')");
  browser.ok("wait 1 heard.at(-1) == 'stopped'");
  browser.ok(fmt::format("kill {}", middle));
  browser.eval(1, "channel.port1.postMessage('gone')");
  browser.ok("wait 1 heard.at(-1) == 'gone'");
}

TEST_CASE_METHOD(ThreeSites, "two ports that are sent to two processes need nothing of their maker") {
  browser.eval(1,
               "frames[0].postMessage('ports[0].onmessage = ({data}) => { console.log(`pong`, data > 200 ? "
               "`late` : `early`) }', '*', [channel.port1]);"
               "frames[1].postMessage('let n = 0; setInterval(() => ports[0].postMessage(n++), 5)', '*', "
               "[channel.port2]);"
               "setTimeout(() => { for (;;); })");
  browser.wait_for_console("pong late");
}

TEST_CASE_METHOD(ThreeSites, "a stopped frame holds up neither its parent's clicks nor its screenshots") {
  const TemporaryFolder folder;
  const std::string screenshot = fmt::format("screenshot 1 {}/page.png", folder.path().string());
  browser.ok(screenshot);
  const std::string before = folder.read("page.png");
  ::kill(pid_of("b.localhost"), SIGSTOP);
  browser.ok(screenshot);
  const bool are_alike = folder.read("page.png") == before;
  CHECK(are_alike);
  browser.ok("click 1 button");
  CHECK(browser.eval(1, "clicked") == true);
}

TEST_CASE_METHOD(ThreeSites,
                 "the kernel would kill hidden renderers first, then visible ones, and the browser last") {
  const int frame = pid_of("b.localhost");
  const int visible = oom_score_of(frame);
  CHECK(visible > oom_score_of(browser.process().pid()));
  CHECK(oom_score_of(browser.open("about:blank")) == visible);
  CHECK(oom_score_of(frame) > visible);
  browser.ok("switch 1");
  CHECK(oom_score_of(frame) == visible);
}

TEST_CASE_METHOD(ThreeSites, "frames past a renderer's shared memory are not drawn, and it lives on",
                 "[no-sanitizer]") {
  browser.eval(
      1,
      "for (let i = 0; i < 3; i++) document.body.append(Object.assign(document.createElement('iframe'), "
      "{src: document.querySelector('iframe').src, width: 8000, height: 3000, style: 'position: absolute; "
      "top: 0'}))");
  browser.wait_for_console("frame buffers may take 2 GiB");
  CHECK(browser.processes("renderer").size() == 3);
}

}  // namespace bulkhead::test
