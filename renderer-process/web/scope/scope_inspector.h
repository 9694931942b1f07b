// What a global tells a DevTools client that is attached to it, and what that client may override. It is
// called on the global's thread.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "ipc/messages/inspector.h"
#include "renderer-process/js/exception.h"

namespace bulkhead::web {

class ScopeInspector {
 public:
  virtual void on_console_call(std::string_view type, std::span<const js::Value> arguments) = 0;
  virtual void on_unhandled(const js::Value& thrown, const js::ErrorReport& place, bool is_rejection) = 0;
  virtual void on_load_stage(msg::LoadStage stage) = 0;

  virtual const std::optional<std::string>& user_agent_override() const = 0;

 protected:
  ~ScopeInspector() = default;
};

}  // namespace bulkhead::web
