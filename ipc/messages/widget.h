// The part of the page conversation (page.h) that is about showing a local root: a document whose frame has
// no parent, or a parent in another process. Its pixels and its input go another way: see compositor.h.
#pragma once

#include <variant>

#include "common/geometry.h"
#include "common/ids.h"
#include "ipc/endpoint.h"
#include "ipc/messages/input.h"

namespace bulkhead::msg {

using InputId = Id<struct InputTag>;

inline constexpr Size kDefaultViewport{800, 600};
// https://html.spec.whatwg.org/multipage/rendering.html#attributes-for-embedded-content-and-images
inline constexpr Size kDefaultFrameSize{300, 150};

// Browser to renderer.

// Comes once, when the renderer first has something to show.
struct ConnectCompositor {
  ipc::Endpoint endpoint;
};

struct SetViewport {
  Size size;
};

// The tab's keys now go to this local root, or no longer do.
struct SetFocus {
  bool has_focus = false;
};

struct WidgetOrder {
  DocumentId document;
  std::variant<SetViewport, SetFocus> what;
};

// A question. Answers with null once the compositor has been given a display list that is up to date.
struct Paint {};

// Renderer to browser.

// Layout has sized a frame below the local root that is in another process.
struct RemoteFrameResized {
  FrameId frame;
  Size size;
};

// It comes this way so as to follow whatever the page's listeners sent.
struct InputHandled {
  InputId id;
};

// A script has focused something. The browser answers a refusal with SetFocus.
struct FocusRequested {
  FrameId child;  // If that is the <iframe> of a frame in another process.
};

struct CursorChanged {
  Cursor cursor = Cursor::arrow;
};

struct WidgetReport {
  DocumentId document;
  std::variant<RemoteFrameResized, InputHandled, FocusRequested, CursorChanged> what;
};

}  // namespace bulkhead::msg
