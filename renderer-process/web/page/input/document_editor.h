// What the mouse and the keys do to a document's own text, outside its form controls: selecting it, and
// editing it where that is allowed. A leaf provides it. Main thread. Each function may run script.
#pragma once

#include <string>

#include "renderer-process/web/page/input/mouse_events.h"

namespace bulkhead::web {

class DocumentEditor {
 public:
  // True if a drag from there selects.
  virtual bool press(const MouseEvents& mouse, dom::Element& target) const = 0;
  virtual void drag(const MouseEvents& mouse) const = 0;

  // These are true if the key or the text was used.
  virtual bool apply_key(Window& window, const msg::KeyInput& key) const = 0;
  virtual bool type(Window& window, const std::string& text, msg::Modifiers modifiers) const = 0;

  // The element has just taken the focus, and has yet to hear of it.
  virtual void follow_focus(Window& window, dom::Element& element) const = 0;

 protected:
  ~DocumentEditor() = default;
};

// Set once, in the zygote.
inline const DocumentEditor* document_editor = nullptr;

}  // namespace bulkhead::web
