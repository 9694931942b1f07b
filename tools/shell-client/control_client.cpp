#include "tools/shell-client/control_client.h"

#include <csignal>

#include "common/control_socket.h"
#include "common/file.h"

namespace bulkhead {

Result<ControlClient> ControlClient::connect(int pid) {
  std::signal(SIGPIPE, SIG_IGN);
  Result<UniqueFd> socket = connect_to_browser(pid);
  if (!socket) return socket.error();
  return ControlClient(pid, std::move(*socket));
}

Status ControlClient::send(std::string_view command) {
  if (!write_all(socket_, fmt::format("{}\n", command))) return gone();
  return {};
}

Result<std::string> ControlClient::read_reply(Duration patience) {
  const TimePoint deadline = SteadyClock().now() + patience;
  Result<std::optional<std::string>> line = replies_.read_line(deadline);
  if (line && *line) return std::move(**line);
  return SteadyClock().now() < deadline ? gone() : fail("browser {} does not answer", pid_);
}

}  // namespace bulkhead
