// The input is a line that is run, or completed, at the prompt.
#include "browser-process/shell/shell_line.h"
#include "tests/fuzz/support/fuzz.h"

namespace bulkhead {

void fuzz(std::string_view input) {
  const std::filesystem::path folder = "/nonexistent";
  const std::vector<std::string> scenes{"crash", "hang"};
  const Result<ShellLine> line = parse_shell_line(input, folder);
  BULKHEAD_CHECK(line || !line.error().message.empty());
  complete_shell_line(input, folder, scenes);
}

}  // namespace bulkhead
