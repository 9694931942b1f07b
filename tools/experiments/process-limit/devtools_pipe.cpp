#include "tools/experiments/process-limit/devtools_pipe.h"

#include <boost/json/serialize.hpp>
#include <fcntl.h>

#include <csignal>
#include <cstdlib>

#include "common/file.h"
#include "common/json/json_reader.h"

namespace bulkhead::experiments {
namespace {

// Chromium reads from the first and writes to the second. Each message ends in a zero byte.
constexpr int kCommandsFd = 3;
constexpr int kMessagesFd = 4;

Result<std::string> make_temporary_folder() {
  std::error_code error;
  std::string folder = std::filesystem::temp_directory_path(error) / "bulkhead-chromium-XXXXXX";
  if (error) return fail("there is no folder for temporary files: {}", error.message());
  if (::mkdtemp(folder.data()) == nullptr) return system_error("make " + folder);
  return folder;
}

}  // namespace

void DevToolsPipe::FolderRemover::operator()(const std::filesystem::path* folder) const {
  std::error_code ignored;
  std::filesystem::remove_all(*folder, ignored);
  delete folder;
}

DevToolsPipe::DevToolsPipe(Profile profile, Subprocess process, UniqueFd commands, UniqueFd messages,
                           Duration patience)
    : profile_(std::move(profile)),
      process_(std::move(process)),
      commands_(std::move(commands)),
      messages_(std::move(messages), '\0'),
      patience_(patience) {}

Result<DevToolsPipe> DevToolsPipe::start(std::vector<std::string> argv, Duration patience) {
  std::signal(SIGPIPE, SIG_IGN);
  Result<Pipe> commands = Pipe::create();
  Result<Pipe> messages = commands ? Pipe::create() : commands.error();
  if (!messages) return messages.error();
  // It has much to say about buses and graphics that a headless machine lacks.
  const UniqueFd nowhere(::open("/dev/null", O_WRONLY | O_CLOEXEC));
  const Result<std::string> folder = make_temporary_folder();
  if (!folder) return folder.error();
  Profile profile(new std::filesystem::path(*folder));
  argv.push_back("--user-data-dir=" + *folder);
  argv.emplace_back("--remote-debugging-pipe");
  Result<Subprocess> process = Subprocess::start({.argv = std::move(argv),
                                                  .descriptors = {{STDOUT_FILENO, nowhere.get()},
                                                                  {STDERR_FILENO, nowhere.get()},
                                                                  {kCommandsFd, commands->read_end.get()},
                                                                  {kMessagesFd, messages->write_end.get()}}});
  if (!process) return process.error();
  return DevToolsPipe(std::move(profile), std::move(*process), std::move(commands->write_end),
                      std::move(messages->read_end), patience);
}

Result<boost::json::object> DevToolsPipe::call(std::string_view session, std::string_view method,
                                               boost::json::object params) {
  const Result<Response> response = wait_for(send(session, method, std::move(params)));
  Result<boost::json::object> result = response ? response->result : response.error();
  return result ? result : fail("{}: {}", method, result.error().message);
}

int DevToolsPipe::send(std::string_view session, std::string_view method, boost::json::object params) {
  boost::json::object command{{"id", ++last_id_}, {"method", method}, {"params", std::move(params)}};
  if (!session.empty()) command["sessionId"] = session;
  sent_[last_id_] = SteadyClock().now();
  std::ignore = write_all(commands_.get(), boost::json::serialize(command) + '\0');
  return last_id_;
}

Result<DevToolsPipe::Response> DevToolsPipe::wait_for(int id) {
  const Result<bool> answered = read_until([&] { return responses_.contains(id); });
  if (!answered) return answered.error();
  if (!*answered) return Response{.result = fail("no answer from Chromium: timed out")};
  return std::move(responses_.extract(id).mapped());
}

Result<bool> DevToolsPipe::read_until(const std::function<bool()>& condition) {
  const TimePoint deadline = SteadyClock().now() + patience_;
  while (!condition()) {
    if (SteadyClock().now() > deadline) return false;
    if (Result<bool> read = read_message(deadline); !read) return read;
  }
  return true;
}

void DevToolsPipe::read_what_is_there() {
  for (Result<bool> read = true; read && *read;) {
    read = read_message(SteadyClock().now());
  }
}

Status DevToolsPipe::close() {
  send("", "Browser.close");
  // Its end of the pipe closes last.
  std::ignore = read_until([] { return false; });
  return process_.wait_for(patience_) ? Status() : fail("Chromium did not quit");
}

Result<bool> DevToolsPipe::read_message(TimePoint deadline) {
  const Result<std::optional<std::string>> text = messages_.read_line(deadline);
  if (!text) return false;
  if (!*text) {
    const std::optional<ExitStatus> status = process_.wait_for(patience_);
    return fail("Chromium {}", status ? status->describe() : "closed its pipe");
  }
  const Result<boost::json::object> message = parse_json_object(**text, InvalidUtf8::keep);
  if (!message) return fail("Chromium sent a message that is not JSON: {}", message.error().message);

  const auto sent = sent_.find(integer_of(*message, "id"));
  if (sent != sent_.end()) {
    Response& response = responses_[sent->first];
    response = {object_of(*message, "result"), to_milliseconds(SteadyClock().now() - sent->second)};
    if (message->contains("error")) response.result = Error{text_of(object_of(*message, "error"), "message")};
    sent_.erase(sent);
  } else if (on_event_) {
    on_event_(*message);
  }
  return true;
}

}  // namespace bulkhead::experiments
