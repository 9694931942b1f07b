// A renderer's end of the DevTools protocol: it takes the browser's orders to their documents. A renderer
// has none until the first order comes. It belongs to the main thread.
#pragma once

#include <optional>
#include <vector>

#include "ipc/messages/inspector.h"
#include "ipc/messages/page.h"
#include "renderer-process/js/world.h"

namespace bulkhead::web {

class FrameRegistry;
class Window;

class Inspector {
 public:
  explicit Inspector(FrameRegistry& frames) : frames_(frames) {}

  void receive(const msg::InspectorMessage& message);

  // Call it before the window's document starts to load.
  void on_commit(Window& window);

  js::World world_named(const msg::WorldName& name);
  const msg::WorldName& name_of(js::World world) const { return world_names_[world]; }

 private:
  struct Expected {
    DocumentId document;
    msg::Inspect settings;
  };

  FrameRegistry& frames_;
  std::vector<msg::WorldName> world_names_{""};
  std::optional<Expected> expected_;  // The document whose commit is the next message.
};

}  // namespace bulkhead::web
