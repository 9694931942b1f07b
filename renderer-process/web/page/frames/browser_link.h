// The main thread's line to the browser's ui thread.
#pragma once

#include <optional>

#include "ipc/messages/page.h"

namespace bulkhead::web {

class BrowserLink {
 public:
  virtual void send(msg::FromRenderer message) = 0;

  // Blocks until the user has answered. Nothing if the browser has gone.
  virtual std::optional<msg::DialogClosed> run_dialog(msg::OpenDialog dialog) = 0;

 protected:
  ~BrowserLink() = default;
};

}  // namespace bulkhead::web
