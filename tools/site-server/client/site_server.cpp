#include "tools/site-server/client/site_server.h"

#include <sys/eventfd.h>

#include <charconv>

#include "common/pipe.h"

namespace bulkhead {
namespace {

// It starts in milliseconds; this only keeps a stuck disk from holding the caller for ever.
constexpr std::chrono::seconds kStartTimeout(30);

constexpr int kCounterFd = 3;  // In the server.

}  // namespace

Result<SiteServer> SiteServer::start(const SiteServerOptions& options) {
  std::vector<std::string> argv{options.program, "--root", options.root};
  if (options.folder_per_host) argv.emplace_back("--folder-per-host");
  if (options.test_controls) argv.emplace_back("--test-controls");
  argv.push_back(fmt::format("--latency-ms={}", options.latency_ms));
  argv.push_back(fmt::format("--stall-ms={}", options.stall_ms));
  argv.push_back(fmt::format("--count-connections-on={}", kCounterFd));
  UniqueFd connections(::eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK));
  if (!connections) return system_error("make a counter");

  // The server only ever writes one line: its port, or why it cannot start.
  Result<Pipe> output = Pipe::create();
  if (!output) return output.error();
  const int write_end = output->write_end.get();
  Result<Subprocess> process = Subprocess::start(
      {.argv = std::move(argv),
       .descriptors = {
           {STDOUT_FILENO, write_end}, {STDERR_FILENO, write_end}, {kCounterFd, connections.get()}}});
  if (!process) return process.error();
  output->write_end.reset();

  const auto line = LineReader(std::move(output->read_end)).read_line(SteadyClock().now() + kStartTimeout);
  if (!line) return fail("the site server did not start: {}", line.error().message);
  if (!*line) return fail("the site server {}", process->wait().describe());
  const std::string& text = **line;
  std::uint16_t port = 0;
  if (std::from_chars(text.data(), text.data() + text.size(), port).ec != std::errc()) return Error{text};
  return SiteServer(std::move(*process), port, std::move(connections));
}

std::uint64_t SiteServer::take_connection_count() const {
  eventfd_t count = 0;
  ::eventfd_read(connections_.get(), &count);
  return count;
}

std::string SiteServer::url(std::string_view host, std::string_view path) const {
  return fmt::format("http://{}:{}{}", host, port_, path);
}

}  // namespace bulkhead
