// Runs bulkhead-experiment in a folder of its own, and reads what it saved there.
#pragma once

#include <boost/json/parse.hpp>
#include <boost/json/serialize.hpp>

#include "common/json/json_reader.h"
#include "common/text.h"
#include "tests/support/must.h"
#include "tests/support/programs.h"
#include "tests/support/runner/catch.h"
#include "tests/support/temporary_folder.h"

namespace bulkhead::test {

class ExperimentFixture {
 protected:
  SubprocessOptions command(const std::string& name, std::vector<std::string> options) const {
    options.insert(options.begin(), {program_, name});
    return {.argv = std::move(options), .directory = folder.path()};
  }

  ProgramRun run(const std::string& name, std::vector<std::string> options) const {
    return run_program(command(name, std::move(options)));
  }
  ProgramRun run(std::vector<std::string> options) const { return run("process-limit", std::move(options)); }

  // It has to succeed. Returns results.json.
  boost::json::value results_of(const std::string& name, std::vector<std::string> options) const {
    options.emplace_back("--out=out");
    const ProgramRun result = run(name, std::move(options));
    CAPTURE(result.out, result.err);
    REQUIRE(result.status == 0);
    return saved_json();
  }

  boost::json::value saved_json() const { return boost::json::parse(folder.read("out/results.json")); }

  // The median of a figure in the cell at that place in results.json.
  static double median(const boost::json::value& results, int cell, std::string_view figure) {
    return results.at("cells").at(cell).at(figure).at("median").to_number<double>();
  }

  // For what a sound browser never does. The experiment runs the `bulkhead` that sits beside it.
  void replace_browser_with(std::string_view shell_script) {
    namespace fs = std::filesystem;
    fs::permissions(folder.write("programs/bulkhead", fmt::format("#!/bin/sh\n{}\n", shell_script)),
                    fs::perms::owner_all);
    for (const char* name : {"bulkhead-site-server", "experiment-files"}) {
      fs::create_symlink(built_program(name), folder.path() / "programs" / name);
    }
    program_ = folder.path() / "programs/bulkhead-experiment";
    fs::copy_file(built_program("bulkhead-experiment"), program_);
  }

  TemporaryFolder folder;

 private:
  std::filesystem::path program_ = built_program("bulkhead-experiment");
};

}  // namespace bulkhead::test
