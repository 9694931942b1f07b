// A connection to the control socket of a running browser. Calls block; it belongs to one thread at a time.
#pragma once

#include <string>
#include <string_view>

#include "common/pipe.h"
#include "common/result.h"

namespace bulkhead {

class ControlClient {
 public:
  static Result<ControlClient> connect(int pid);

  // Readable once a reply has begun to arrive, or the browser has gone. With several commands pending, a
  // reply may have been read ahead, so wait on it only with one.
  int fd() const { return socket_; }

  Status send(std::string_view command);

  // The next reply, as a line of JSON.
  Result<std::string> read_reply(Duration patience);

 private:
  ControlClient(int pid, UniqueFd socket) : pid_(pid), socket_(socket.get()), replies_(std::move(socket)) {}

  Error gone() const { return fail("browser {} has gone", pid_); }

  int pid_;
  int socket_;  // `replies_` owns it.
  LineReader replies_;
};

}  // namespace bulkhead
