// A renderer's widgets, one for each local root, and the compositor that they share. Its thread starts with
// the first display list, so a renderer that shows nothing pays nothing. It belongs to the main thread.
#pragma once

#include <map>
#include <memory>
#include <optional>

#include "ipc/messages/widget.h"

namespace bulkhead::compositor {
class CompositorThread;
}

namespace bulkhead::web {

class Agent;
class Widget;
class Window;

class Widgets {
 public:
  explicit Widgets(Agent& agent);
  ~Widgets();

  // Does nothing unless the window is a local root.
  void add(Window& window, Size viewport);
  void remove(DocumentId document);
  Widget* find(DocumentId document) const;

  // What the browser orders.
  void connect(ipc::Endpoint endpoint);
  void handle(const msg::WidgetOrder& order);
  void on_shown(DocumentId document);
  // The shell can speak sooner than the first frame is due, and its script may never end.
  void before_shell_script(DocumentId document);
  // False if the document has nothing to paint with.
  bool paint(DocumentId document);

  // What the compositor's tiles and frame buffers take up.
  std::size_t pixel_bytes() const;

  bool is_connected() const { return endpoint_ || compositor_; }
  bool has_compositor() const { return compositor_ != nullptr; }
  // False unless it is connected, and its thread runs or can be started.
  bool start_compositor();
  compositor::CompositorThread& compositor() { return *compositor_; }

 private:
  template <typename Steps>
  void with_widget(DocumentId document, Steps steps);
  void take_news();

  Agent& agent_;
  std::optional<ipc::Endpoint> endpoint_;
  std::unique_ptr<compositor::CompositorThread> compositor_;
  std::map<DocumentId, std::unique_ptr<Widget>> widgets_;
};

}  // namespace bulkhead::web
