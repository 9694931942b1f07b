// A real browser with the short questions that most tests ask of it.
#pragma once

#include <fmt/core.h>

#include <string>
#include <vector>

#include "tests/support/runner/catch.h"
#include "tests/support/test_shell.h"
#include "tests/support/test_site.h"
#include "tests/support/waiting.h"

namespace bulkhead::test {

using Catch::Contains;

int number_of(const boost::json::object& object, std::string_view member);

// It has exited, and has been reaped.
bool is_gone(int pid);

// The URL of a port on loopback that refuses connections for as long as this lives.
class RefusingPort {
 public:
  RefusingPort();
  const std::string& url() const { return url_; }

 private:
  UniqueFd socket_;
  std::string url_;
};

class TestBrowser : public TestShell {
 public:
  using TestShell::TestShell;

  // The pid in the reply to a command.
  int pid_after(std::string_view command) { return number_of(ok(command), "pid"); }
  int open(const std::string& url) { return pid_after("open " + url); }
  boost::json::value eval(int tab, std::string_view script);

  // Its row in `tabs`.
  boost::json::object tab(int number);
  std::string state(int number) { return text_of(tab(number), "state"); }

  // The rows of `ps` that have this type.
  std::vector<boost::json::object> processes(std::string_view type);

  boost::json::object wait_for(std::string_view event_name);

  // Returns once the tab is in an endless loop.
  void spin(int tab);
};

}  // namespace bulkhead::test
