// bulkhead-site-server: the loopback HTTP server behind the demo, `run --root`, the experiments and the
// tests.
#include <CLI/CLI.hpp>
#include <sys/prctl.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>

#include "common/text.h"
#include "tools/site-server/http_server.h"
#include "tools/site-server/site.h"

namespace bulkhead::site_server {
namespace {

constexpr int kFailed = 1;
constexpr int kWrongUsage = 2;

int refuse(int status, std::string_view reason) {
  fmt::print(stderr, "{}\n", escape_for_terminal(reason));
  return status;
}

Result<std::filesystem::path> find_root(const std::string& root) {
  std::error_code error;
  std::filesystem::path folder = std::filesystem::canonical(root, error);
  if (error) return fail("cannot serve {}: {}", root, error.message());
  if (!std::filesystem::is_directory(folder, error)) return fail("cannot serve {}: it is not a folder", root);
  if (::access(folder.c_str(), X_OK) != 0) return system_error("serve " + root);
  return folder;
}

int run(int argc, char** argv) {
  Site site;
  std::string root;
  CLI::App app("Serves a folder on 127.0.0.1 until its parent process ends. Prints its port.");
  app.add_option("--root", root, "The folder to serve")->required()->type_name("DIR");
  app.add_option("--port", site.port, "Default: a free port")->check(CLI::Range(0, 65535));
  app.add_flag("--folder-per-host", site.folder_per_host, "Serve DIR/HOST/PATH, not DIR/PATH");
  app.add_flag("--test-controls", site.test_controls,
               "Obey ?delay=MS, ?status=N and ?header=NAME:VALUE, and fill in {{port}} in text files");
  unsigned latency_ms = 0;
  unsigned stall_ms = 0;
  int counter = -1;
  app.add_option("--latency-ms", latency_ms, "A round trip: for each answer, and once more for a connection");
  app.add_option("--stall-ms", stall_ms, "Pause after the status line of each answer");
  app.add_option("--count-connections-on", counter, "An inherited eventfd to add to")->type_name("FD");
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return error.get_exit_code() == 0 ? app.exit(error) : refuse(kWrongUsage, error.what());
  }

  const Result<std::filesystem::path> folder = find_root(root);
  if (!folder) return refuse(kWrongUsage, folder.error().message);
  Result<Listener> listener = Listener::open(site.port);
  if (!listener) return refuse(kFailed, listener.error().message);
  site.root = *folder;
  site.port = listener->port;

  ::prctl(PR_SET_PDEATHSIG, SIGKILL);
  fmt::print("{}\n", site.port);
  std::fflush(stdout);
  serve_for_ever(std::move(*listener), site,
                 {std::chrono::milliseconds(latency_ms), std::chrono::milliseconds(stall_ms), counter});
}

}  // namespace
}  // namespace bulkhead::site_server

int main(int argc, char** argv) {
  return bulkhead::site_server::run(argc, argv);
}
