// Sends a tab's input to the right process: the pointer's to the one that it is over, and keys to the one
// that has the focus. It goes by the frames that it has, and asks no renderer. It belongs to the ui thread.
#pragma once

#include <functional>
#include <map>
#include <optional>

#include "browser-process/views/frame_stack.h"
#include "common/task_scope.h"

namespace bulkhead {

class InputRouter {
 public:
  using Callback = std::function<void()>;

  InputRouter(UiThread& ui, Surfaces& surfaces, const Tab& tab)
      : surfaces_(surfaces), tab_(tab), tasks_(ui.io()) {}

  // `on_handled` runs as a task, even if the input went nowhere. Without one, moves are coalesced.
  void route(msg::Input input, Callback on_handled = nullptr);

  // A script asks for the keyboard, for its own local root or for a child in another process.
  void on_focus_requested(const SurfaceHost& surface, FrameId child);
  DocumentId hovered() const { return hovered_; }

  // `unused` is a scroll that the document had no room for, which passes to its parent.
  void on_handled(DocumentId document, msg::InputId id, Point unused = {});
  void on_document_gone(DocumentId document);

 private:
  struct Sent {
    DocumentId document;
    Callback on_handled;
  };

  struct Moves {
    msg::InputId unanswered;
    std::optional<msg::MouseInput> next;
  };

  void route_mouse(msg::MouseInput mouse, Callback on_handled);
  void route_wheel(msg::WheelInput wheel, Callback on_handled);
  const PlacedFrame& mouse_target(const FrameStack& stack, const msg::MouseInput& mouse);
  void hover(const SurfaceHost* surface);
  void send_move(const SurfaceHost& surface, const msg::MouseInput& move);
  SurfaceHost* focused_surface();
  bool may_take_focus(const DocumentHost& document);
  void focus(const SurfaceHost& surface);
  msg::InputId send(const SurfaceHost* surface, msg::Input input, Callback on_handled);
  void finish(Callback on_handled);

  Surfaces& surfaces_;
  const Tab& tab_;
  IdMinter<msg::InputId> ids_;
  std::map<msg::InputId, Sent> unanswered_;
  std::map<DocumentId, Moves> moves_;
  DocumentId focused_;  // The main frame's document, if this is not alive.
  DocumentId hovered_;
  DocumentId pressed_;  // It keeps the mouse until the buttons are up.
  TaskScope tasks_;
};

}  // namespace bulkhead
