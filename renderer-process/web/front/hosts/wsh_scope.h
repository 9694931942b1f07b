// The global of a script file under `--loop=wsh`, after Windows Script Host.
//
// The script is the only task that starts by itself, and the program ends with it. So the loop turns only
// inside WScript.Sleep, and that is the only time that events arrive.
#pragma once

#include "renderer-process/web/page/frames/frame_scope.h"

namespace bulkhead::web {

class WshScope final : public FrameScope {
 public:
  BULKHEAD_INTERFACE("ScriptHostGlobal", &GlobalScope::own_interface)

  WshScope(Agent& agent, NetworkClient& network, Environment environment)
      : FrameScope(agent, network, std::move(environment)) {}

  void start(const msg::DocumentContent& content) override;
};

}  // namespace bulkhead::web
