#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tests/support/programs.h"
#include "tests/support/temporary_folder.h"

namespace bulkhead::test {

inline std::string fixture(std::string_view name) {
  return BULKHEAD_SOURCE_DIR "/tests/renderer-process/web/" + std::string(name);
}

// `bulkhead run` on a file with this name and content.
inline ProgramRun run_file(std::string_view name, std::string_view content,
                           std::vector<std::string> options = {}) {
  const TemporaryFolder folder;
  options.insert(options.begin(), {"run", folder.write(name, content)});
  return run_bulkhead(options);
}

inline std::string printed_by(std::string_view script) {
  return run_file("script.js", script).out;
}

}  // namespace bulkhead::test
