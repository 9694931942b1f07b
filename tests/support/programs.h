// Running real programs from a test.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "common/subprocess.h"
#include "common/unique_fd.h"

namespace bulkhead::test {

// One of the product's programs, from the same build as this test.
std::filesystem::path built_program(std::string_view name);

// Keeps all that is written to its descriptor, without ever holding up the writer.
class CapturedOutput {
 public:
  CapturedOutput();

  int fd() const { return file_.get(); }
  std::string text() const;

 private:
  UniqueFd file_;
};

struct ProgramRun {
  int status;  // As a shell reports it.
  std::string out;
  std::string err;
};

// Runs a program to its end, with `input` on a pipe. It fails the test if the program does not end.
ProgramRun run_program(SubprocessOptions options, std::string_view input = {});
ProgramRun run_bulkhead(std::vector<std::string> arguments, std::string_view input = {});

}  // namespace bulkhead::test
