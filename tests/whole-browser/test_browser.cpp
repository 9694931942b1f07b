#include "tests/whole-browser/test_browser.h"

#include <netinet/in.h>
#include <sys/socket.h>

namespace bulkhead::test {

int number_of(const boost::json::object& object, std::string_view member) {
  return object.at(member).to_number<int>();
}

bool is_gone(int pid) {
  return !std::filesystem::exists(fmt::format("/proc/{}", pid));
}

// Bound, so that nothing else can take the port, but not listening.
RefusingPort::RefusingPort() : socket_(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
  sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
  socklen_t size = sizeof address;
  REQUIRE(::bind(socket_.get(), reinterpret_cast<sockaddr*>(&address), size) == 0);
  REQUIRE(::getsockname(socket_.get(), reinterpret_cast<sockaddr*>(&address), &size) == 0);
  url_ = fmt::format("http://127.0.0.1:{}/", ntohs(address.sin_port));
}

boost::json::value TestBrowser::eval(int tab, std::string_view script) {
  return ok(fmt::format("eval {} {}", tab, script)).at("value");
}

boost::json::object TestBrowser::tab(int number) {
  const boost::json::object reply = ok("tabs");
  for (const boost::json::value& row : reply.at("tabs").as_array()) {
    if (row.at("tab") == number) return row.as_object();
  }
  return must<boost::json::object>(fail("no tab {} in {}", number, boost::json::serialize(reply)));
}

std::vector<boost::json::object> TestBrowser::processes(std::string_view type) {
  const boost::json::object reply = ok("ps");
  std::vector<boost::json::object> rows;
  for (const boost::json::value& row : reply.at("processes").as_array()) {
    if (text_of(row.as_object(), "type") == type) rows.push_back(row.as_object());
  }
  return rows;
}

boost::json::object TestBrowser::wait_for(std::string_view event_name) {
  return wait_for_event(
      [&](const boost::json::object& event) { return text_of(event, "event") == event_name; });
}

void TestBrowser::spin(int tab) {
  const std::string mark = fmt::format("spinning {}", events().size());
  eval(tab, fmt::format("setTimeout(() => {{ console.log('{}'); for (;;); }})", mark));
  wait_for_console(mark);
}

}  // namespace bulkhead::test
