// The way back to the client that made a call. Copies share one answer, of which the first counts. If the
// last copy is dropped without one, the call fails, so that no call can hang. It belongs to the ui thread.
#pragma once

#include <functional>
#include <memory>
#include <string>

#include "browser-process/devtools/protocol/protocol_error.h"
#include "common/json/json_object.h"

namespace bulkhead::devtools {

class Responder {
 public:
  // `envelope` has the call's id and session. `send` does nothing once the client has gone.
  Responder(JsonObject envelope, std::function<void(std::string)> send);

  void succeed(const JsonObject& result = {}) const;
  void fail(const ProtocolError& error) const;

 private:
  class Pending;

  std::shared_ptr<Pending> pending_;
};

}  // namespace bulkhead::devtools
