#include "browser-process/devtools/sessions/browser_contexts.h"

#include <algorithm>

#include "browser-process/devtools/protocol/protocol_error.h"

namespace bulkhead::devtools {

std::string BrowserContexts::name_of(BrowserContextId context) {
  return fmt::format("context-{}", context.value);
}

BrowserContextId BrowserContexts::create() {
  return *contexts_.insert(ids_.next()).first;
}

void BrowserContexts::dispose(BrowserContextId context) {
  if (contexts_.erase(context) > 0) commands_.begin(command::DisposeBrowserContext{context});
}

BrowserContextId BrowserContexts::find(std::string_view name) const {
  if (name == name_of({})) return {};
  const auto found = std::ranges::find(contexts_, name, name_of);
  if (found == contexts_.end())
    throw ProtocolError{"Failed to find browser context with given id", ErrorCode::invalid_params};
  return *found;
}

}  // namespace bulkhead::devtools
