// The shell's language: what a line means, and how one could go on. It looks at the file system; any thread.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "browser-process/commands/command.h"
#include "common/json/json_object.h"

namespace bulkhead {

namespace shell {

struct Blank {};  // Or a comment, which starts with #.
struct Quit {};

struct Syntax {
  std::string_view name;
  std::string_view arguments;
  std::string_view summary;

  std::string usage() const;
};

struct Help {
  std::vector<Syntax> commands;
};

}  // namespace shell

using ShellLine = std::variant<shell::Blank, shell::Quit, shell::Help, Command>;

JsonObject help_to_json(const shell::Help& help);

// Relative paths start from `folder`.
Result<ShellLine> parse_shell_line(std::string_view line, const std::filesystem::path& folder);

// What the last word of `line` could become, in order.
std::vector<std::string> complete_shell_line(std::string_view line, const std::filesystem::path& folder,
                                             std::span<const std::string> scenes);

}  // namespace bulkhead
