// A renderer's end of the DevTools protocol: it takes the browser's orders to their documents. It belongs
// to the main thread.
#pragma once

#include <optional>
#include <vector>

#include "ipc/messages/inspector.h"
#include "ipc/messages/page.h"
#include "renderer-process/js/world.h"

namespace bulkhead::web {

class BrowserLink;
class DocumentInspector;
class Window;

class Inspector {
 public:
  explicit Inspector(BrowserLink& browser) : browser_(browser) {}

  // `window` is that of the message's document, or null if it has none here yet.
  void receive(const msg::InspectorMessage& message, Window* window);

  // Call it before the window's document starts to load.
  void on_commit(Window& window);

  js::World world_named(const msg::WorldName& name);
  const msg::WorldName& name_of(js::World world) const { return world_names_[world]; }

 private:
  struct Expected {
    DocumentId document;
    msg::Inspect settings;
  };

  DocumentInspector& inspector_for(Window& window);

  BrowserLink& browser_;
  std::vector<msg::WorldName> world_names_{""};
  std::optional<Expected> expected_;  // The document whose commit is the next message.
};

}  // namespace bulkhead::web
