// Where a running browser's control socket is, and how either end opens it. Any thread.
//
// It is PID.sock in a folder that only its user can enter: $XDG_RUNTIME_DIR/bulkhead, or failing that
// bulkhead-UID in $TMPDIR or /tmp.
#pragma once

#include <filesystem>
#include <vector>

#include "common/result.h"
#include "common/unique_fd.h"

namespace bulkhead {

// The first of those folders that is usable. It is made if need be.
Result<std::filesystem::path> control_folder();

// Listens as this process, in place of any socket that an earlier process of our number left behind.
struct ControlListener {
  static Result<ControlListener> open();

  UniqueFd socket;
  std::filesystem::path path;  // For its owner to remove.
};

// Tries each of the folders, since that browser may have had another environment.
Result<UniqueFd> connect_to_browser(int pid);

// The browsers that listen in control_folder(), in order. It removes the sockets of those that were killed.
Result<std::vector<int>> find_browsers();

bool peer_is_our_user(int socket);

}  // namespace bulkhead
