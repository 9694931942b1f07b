// A real browser for one test, driven through the shell's JSON protocol. Whatever goes wrong fails the test,
// showing the browser's log.
#pragma once

#include <boost/json/serialize.hpp>

#include <string>
#include <string_view>
#include <vector>

#include "tests/support/programs.h"
#include "tools/shell-client/shell_client.h"

namespace bulkhead::test {

class TestShell {
 public:
  TestShell(std::vector<std::string> arguments = {}, std::filesystem::path directory = {});

  // The reply to a command that has to succeed.
  boost::json::object ok(std::string_view command);
  // The error text of a command that has to fail.
  std::string error(std::string_view command);

  // These are as in ShellClient.
  void send(std::string_view command);
  boost::json::object next_reply();
  const std::vector<boost::json::object>& events() const { return client_.events(); }
  boost::json::object wait_for_event(const ShellClient::EventFilter& wanted);
  ExitStatus finish();
  Subprocess& process() { return client_.process(); }

  // The first console event whose text contains `part`.
  boost::json::object wait_for_console(std::string_view part);

  // Its standard error so far.
  std::string log() const { return log_.text(); }

 private:
  template <typename T>
  T expect(std::string_view step, Result<T> result) const;

  CapturedOutput log_;
  ShellClient client_;
};

}  // namespace bulkhead::test
