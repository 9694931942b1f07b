// The browser's control socket, through which `bulkhead top` and the experiments attach. Each client is a
// shell of its own: it sends lines and gets a line of JSON for each, but no events. It belongs to the ui
// thread.
#pragma once

#include <memory>

#include "browser-process/shell/front_end.h"

namespace bulkhead {

class ControlServer {
 public:
  // A browser that can have no socket logs why, and runs without one.
  explicit ControlServer(const FrontEndContext& context);
  ~ControlServer();

 private:
  class Client;
  class Acceptor;

  std::unique_ptr<Acceptor> acceptor_;
};

}  // namespace bulkhead
