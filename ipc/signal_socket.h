// The Unix socket beside a channel's queues. It carries wake-ups and descriptors, never messages, and
// closes when the peer is gone. No call blocks, except `wait`.
#pragma once

#include <deque>
#include <span>
#include <vector>

#include "common/result.h"
#include "common/unique_fd.h"

namespace bulkhead::ipc {

class SignalSocket {
 public:
  explicit SignalSocket(UniqueFd socket) : socket_(std::move(socket)) {}

  int fd() const { return socket_.get(); }
  bool peer_is_gone() const { return peer_is_gone_; }

  void wake_peer();

  // False if the socket has no room for them now.
  Result<bool> send_descriptors(std::span<const int> descriptors);

  // Takes in whatever the peer has sent.
  Status drain();

  // The peer sends descriptors before the record that names them, so a missing one is its fault.
  Result<std::vector<UniqueFd>> take_descriptors(std::size_t count);

  // Sleeps until there is something to drain.
  void wait() const;

 private:
  // False if nothing was waiting.
  Result<bool> receive_one();

  UniqueFd socket_;
  std::deque<UniqueFd> received_;
  bool peer_is_gone_ = false;
};

}  // namespace bulkhead::ipc
