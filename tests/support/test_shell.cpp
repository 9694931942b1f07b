#include "tests/support/test_shell.h"

#include "tests/support/must.h"

namespace bulkhead::test {

TestShell::TestShell(std::vector<std::string> arguments, std::filesystem::path directory)
    : client_(must(ShellClient::start({.arguments = std::move(arguments),
                                       .program = built_program("bulkhead"),
                                       .directory = std::move(directory),
                                       .log_fd = log_.fd()}))) {}

template <typename T>
T TestShell::expect(std::string_view step, Result<T> result) const {
  if (result) return *std::move(result);
  return must<T>(fail("{}: {}\nThe browser's log:\n{}", step, result.error().message, log()));
}

boost::json::object TestShell::ok(std::string_view command) {
  return expect(command, client_.ask(command));
}

std::string TestShell::error(std::string_view command) {
  send(command);
  const boost::json::object reply = next_reply();
  if (reply.at("ok") == false) return text_of(reply, "error");
  return expect<std::string>(command, fail("it should have failed: {}", boost::json::serialize(reply)));
}

void TestShell::send(std::string_view command) {
  expect(command, client_.send(command));
}

boost::json::object TestShell::next_reply() {
  return expect("waiting for a reply", client_.next_reply());
}

boost::json::object TestShell::wait_for_event(const ShellClient::EventFilter& wanted) {
  return expect("waiting for an event", client_.wait_for_event(wanted));
}

ExitStatus TestShell::finish() {
  return expect("quitting", client_.finish());
}

boost::json::object TestShell::wait_for_console(std::string_view part) {
  const auto has_part = [&](const boost::json::object& event) {
    return text_of(event, "event") == "console" && text_of(event, "text").find(part) != std::string::npos;
  };
  return expect(fmt::format("waiting for \"{}\"", part), client_.wait_for_event(has_part));
}

}  // namespace bulkhead::test
