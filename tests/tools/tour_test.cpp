// Follows docs/tour.md as its reader would, and checks that each line which it shows does come back.
#include <algorithm>
#include <csignal>

#include "common/file.h"
#include "common/pipe.h"
#include "common/text.h"
#include "tests/support/must.h"
#include "tests/support/programs.h"
#include "tests/support/runner/catch.h"
#include "tests/support/temporary_folder.h"
#include "tests/support/waiting.h"

namespace bulkhead::test {
namespace {

constexpr std::string_view kProgramPrompt = "$ tools/run ";
constexpr std::string_view kShellPrompt = "bulkhead> ";

// The lines in the code blocks of one numbered stop.
std::vector<std::string> transcript_of_stop(int number) {
  const std::string tour = must(read_file(BULKHEAD_SOURCE_DIR "/docs/tour.md"));
  std::vector<std::string> transcript;
  bool is_in_stop = false;
  bool is_in_block = false;
  for (const std::string_view line : split(tour, "\n")) {
    if (line.starts_with("## ")) is_in_stop = line.starts_with(fmt::format("## {}.", number));
    if (line.starts_with("```")) {
      is_in_block = !is_in_block;
    } else if (is_in_stop && is_in_block) {
      transcript.emplace_back(line);
    }
  }
  return transcript;
}

// The parts between the pattern's ellipses are all in the line, in order.
bool fits_pattern(std::string_view line, std::string_view pattern) {
  for (std::size_t end = 0; end != std::string_view::npos;) {
    end = pattern.find("...");
    const std::string_view part = pattern.substr(0, end);
    const std::size_t at = line.find(part);
    if (at == std::string_view::npos) return false;
    line.remove_prefix(at + part.size());
    if (end != std::string_view::npos) pattern.remove_prefix(end + 3);
  }
  return true;
}

// One program of the tour, with no display and in a folder of its own.
class TourSession {
 public:
  explicit TourSession(std::string_view arguments) {
    std::signal(SIGPIPE, SIG_IGN);
    SubprocessOptions options{
        .argv = {"env", "-u", "DISPLAY", "-u", "WAYLAND_DISPLAY", built_program("bulkhead")},
        .descriptors = {{STDIN_FILENO, input_.read_end.get()},
                        {STDOUT_FILENO, output_.fd()},
                        {STDERR_FILENO, output_.fd()}},
        .directory = folder_.path()};
    for (const std::string_view word : split(arguments)) {
      options.argv.emplace_back(word);
    }
    process_ = must(Subprocess::start(options));
  }

  void type(std::string command) {
    if (const std::size_t open = command.find(" <"); command.starts_with("kill <")) {
      command = "kill " + pid_of(command.substr(open + 2, command.size() - open - 3));
    }
    start_of_reply_ = output_.text().size();
    must(write_all(input_.write_end.get(), command + "\n"));
  }

  // Lines of one reply may come in any order, as `ps` does not promise one.
  void expect(const std::string& pattern) const {
    std::string reply;
    const bool came = wait_until([&] {
      reply = output_.text().substr(start_of_reply_);
      return std::ranges::any_of(split(reply, "\n"),
                                 [&](std::string_view line) { return fits_pattern(line, pattern); });
    });
    CAPTURE(pattern, reply);
    REQUIRE(came);
  }

  void expect_clean_end() {
    const std::optional<ExitStatus> status = process_->wait_for(kTestPatience);
    REQUIRE(status);
    CHECK(status->code == 0);
    CHECK_THAT(output_.text(), !Catch::Contains("\nerror: ") && !Catch::Contains("Uncaught"));
  }

 private:
  std::string pid_of(const std::string& site) const {
    const std::string output = output_.text();
    std::string pid;
    for (const std::string_view line : split(output, "\n")) {
      if (fits_pattern(line, " renderer ... http://" + site)) pid = split(line).front();
    }
    return pid;
  }

  const TemporaryFolder folder_;
  const Pipe input_ = must(Pipe::create());
  const CapturedOutput output_;
  std::optional<Subprocess> process_;
  std::size_t start_of_reply_ = 0;
};

}  // namespace

TEST_CASE("each stop of the tour goes as it is written") {
  const int stop = GENERATE(range(1, 7));
  const std::vector<std::string> transcript = transcript_of_stop(stop);
  CAPTURE(stop);
  REQUIRE(transcript.at(0).starts_with(kProgramPrompt));
  std::optional<TourSession> session;
  for (const std::string& line : transcript) {
    if (line.starts_with(kProgramPrompt)) {
      if (session) session->expect_clean_end();
      session.emplace(line.substr(kProgramPrompt.size()));
    } else if (line.starts_with(kShellPrompt)) {
      session->type(line.substr(kShellPrompt.size()));
    } else {
      session->expect(line);
    }
  }
  session->expect_clean_end();
}

}  // namespace bulkhead::test
