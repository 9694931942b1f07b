// The command line of `bulkhead`. Values; any thread.
#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "browser-process/commands/browser.h"

namespace bulkhead {

// The values are the program's exit statuses.
enum class Outcome { done = 0, failed = 1, wrong_usage = 2, timed_out = 3 };

struct ShellArguments {
  std::vector<Url> urls;
  bool json = false;
  bool demo = false;
};

BOOST_DEFINE_ENUM_CLASS(WaitUntil, idle, load)

struct RunArguments {
  std::string target;
  std::optional<std::filesystem::path> root;
  WaitUntil wait_until = WaitUntil::idle;
  std::optional<std::string> until_console;
  std::optional<std::string> check;
  bool strict = false;
  bool dump_dom = false;
  std::optional<std::filesystem::path> screenshot;
  msg::ExplainMode explain = msg::ExplainMode::off;
};

struct ServeArguments {
  std::vector<Url> urls;
};

struct Options {
  std::variant<ShellArguments, RunArguments, ServeArguments> front_end;
  BrowserOptions browser;
  bool headless = false;
  bool is_kiosk = false;
  bool reloads_crashed = false;
  bool prompts_on_repost = true;
  Duration timeout = std::chrono::seconds(30);
  std::optional<std::filesystem::path> trace;
  std::optional<std::size_t> debugging_port;
  std::filesystem::path folder;  // Where relative paths start.
};

// The help or the version, which is all that was asked for.
struct TextToPrint {
  std::string text;
};

using CommandLine = std::variant<Options, TextToPrint>;

// `arguments` leaves out the program's name. An error is wrong usage.
Result<CommandLine> parse_command_line(const std::vector<std::string>& arguments,
                                       const std::filesystem::path& folder);

}  // namespace bulkhead
