// The browser contexts that clients have made, beside the default one. Each has its own cookies, cache,
// storage and processes, and keeps nothing on disk. It belongs to the ui thread.
#pragma once

#include <set>
#include <string>

#include "browser-process/commands/command_runner.h"

namespace bulkhead::devtools {

class BrowserContexts {
 public:
  explicit BrowserContexts(CommandRunner& commands) : commands_(commands) {}

  static std::string name_of(BrowserContextId context);

  BrowserContextId create();
  // Closes its tabs, and forgets its data.
  void dispose(BrowserContextId context);

  // Throws a ProtocolError if there is none.
  BrowserContextId find(std::string_view name) const;
  const std::set<BrowserContextId>& all() const { return contexts_; }

 private:
  CommandRunner& commands_;
  std::set<BrowserContextId> contexts_;
  IdMinter<BrowserContextId> ids_;
};

}  // namespace bulkhead::devtools
