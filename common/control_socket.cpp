#include "common/control_socket.h"

#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <cstring>

#include "common/numbers.h"

namespace bulkhead {
namespace {

namespace fs = std::filesystem;

// A socket's whole path has to fit in its address.
constexpr std::size_t kLongestControlFolder = sizeof(sockaddr_un::sun_path) - sizeof("/4194304.sock");

std::vector<fs::path> candidate_folders() {
  const std::string own_name = fmt::format("bulkhead-{}", ::geteuid());
  std::vector<fs::path> folders;
  if (const char* runtime = std::getenv("XDG_RUNTIME_DIR")) folders.push_back(fs::path(runtime) / "bulkhead");
  if (const char* temporary = std::getenv("TMPDIR")) folders.push_back(fs::path(temporary) / own_name);
  folders.push_back(fs::path("/tmp") / own_name);
  std::erase_if(folders, [](const fs::path& folder) {
    return folder.is_relative() || folder.native().size() > kLongestControlFolder;
  });
  return folders;
}

// In /tmp anyone could have made it first, or put a link there.
bool is_private_folder(const fs::path& folder) {
  struct stat status{};
  return ::lstat(folder.c_str(), &status) == 0 && S_ISDIR(status.st_mode) && status.st_uid == ::geteuid() &&
         (status.st_mode & (S_IRWXG | S_IRWXO)) == 0;
}

fs::path socket_path(const fs::path& folder, int pid) {
  return folder / fmt::format("{}.sock", pid);
}

// `call` is bind or connect. Returns errno, or zero.
int call_with_address(decltype(::bind)* call, const UniqueFd& socket, const fs::path& path) {
  sockaddr_un address{.sun_family = AF_UNIX};
  path.native().copy(address.sun_path, sizeof address.sun_path - 1);
  return call(socket.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0 ? 0 : errno;
}

int connect_socket(int socket, const sockaddr* address, socklen_t size) noexcept {
  return static_cast<int>(TEMP_FAILURE_RETRY(::connect(socket, address, size)));
}

Result<UniqueFd> make_local_socket(int flags = 0) {
  UniqueFd socket(::socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | flags, 0));
  if (!socket) return system_error("make a socket");
  return socket;
}

}  // namespace

Result<fs::path> control_folder() {
  const std::vector<fs::path> folders = candidate_folders();
  for (const fs::path& folder : folders) {
    ::mkdir(folder.c_str(), S_IRWXU);
    if (is_private_folder(folder)) return folder;
  }
  return fail("{} is not a folder that only you can enter; set XDG_RUNTIME_DIR", folders.back().string());
}

Result<ControlListener> ControlListener::open() {
  const Result<fs::path> folder = control_folder();
  if (!folder) return folder.error();
  Result<UniqueFd> socket = make_local_socket();
  if (!socket) return socket.error();

  // It gets its name only once it listens, or it could be taken for a stale one.
  const fs::path path = socket_path(*folder, ::getpid());
  const fs::path draft = fs::path(path).replace_extension("new");
  ::unlink(draft.c_str());
  if (call_with_address(::bind, *socket, draft) != 0 || ::chmod(draft.c_str(), S_IRUSR | S_IWUSR) != 0 ||
      ::listen(socket->get(), SOMAXCONN) != 0 || ::rename(draft.c_str(), path.c_str()) != 0) {
    return system_error("listen at " + path.string());
  }
  return ControlListener{std::move(*socket), path};
}

Result<UniqueFd> connect_to_browser(int pid) {
  for (const fs::path& folder : candidate_folders()) {
    if (!is_private_folder(folder)) continue;
    Result<UniqueFd> socket = make_local_socket();
    if (!socket) return socket;
    const int error = call_with_address(connect_socket, *socket, socket_path(folder, pid));
    if (error == 0) return socket;
    if (error != ENOENT && error != ECONNREFUSED) {
      return fail("cannot reach browser {}: {}", pid, std::strerror(error));
    }
  }
  return fail("process {} is not a running browser of yours", pid);
}

Result<std::vector<int>> find_browsers() {
  const Result<fs::path> folder = control_folder();
  if (!folder) return folder.error();
  std::vector<int> pids;
  std::error_code ignored;
  for (fs::directory_iterator entry(*folder, ignored); entry != fs::directory_iterator();
       entry.increment(ignored)) {
    const std::optional<int> pid = parse_number<int>(entry->path().stem().string());
    if (!pid || entry->path().extension() != ".sock") continue;
    const Result<UniqueFd> socket = make_local_socket(SOCK_NONBLOCK);  // A stopped browser must not hold us.
    if (!socket) return socket.error();
    const int error = call_with_address(connect_socket, *socket, entry->path());
    if (error == 0 || error == EAGAIN) pids.push_back(*pid);
    if (error == ECONNREFUSED) ::unlink(entry->path().c_str());
  }
  std::ranges::sort(pids);
  return pids;
}

bool peer_is_our_user(int socket) {
  ucred peer{};
  socklen_t size = sizeof peer;
  return ::getsockopt(socket, SOL_SOCKET, SO_PEERCRED, &peer, &size) == 0 && peer.uid == ::geteuid();
}

}  // namespace bulkhead
