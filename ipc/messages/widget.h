// The part of the page conversation (page.h) that is about showing a local root: a document whose frame has
// no parent, or a parent in another process. Its pixels and its input go another way: see compositor.h.
#pragma once

#include <optional>
#include <variant>

#include "common/enum_names.h"
#include "common/geometry.h"
#include "common/ids.h"
#include "ipc/endpoint.h"
#include "ipc/messages/input.h"

namespace bulkhead::msg {

using InputId = Id<struct InputTag>;

inline constexpr Size kDefaultViewport{800, 600};
// https://html.spec.whatwg.org/multipage/rendering.html#attributes-for-embedded-content-and-images
inline constexpr Size kDefaultFrameSize{300, 150};

BOOST_DEFINE_ENUM_CLASS(ScrollAlignment, start, center, end, nearest, center_if_hidden)

struct ScrollAlignments {
  ScrollAlignment across = ScrollAlignment::nearest;
  ScrollAlignment down = ScrollAlignment::start;
};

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

// A frame below the local root, in another process, wants this part of its viewport to be seen.
struct ScrollFrameIntoView {
  FrameId frame;
  Rect rect;
  ScrollAlignments alignments;
};

// Such a frame wants to know what of it is seen. RemoteFrameClipped follows now, and at each change.
struct WatchRemoteFrame {
  FrameId frame;
};

// The part of the local root's viewport that the frames above leave in sight, if any.
struct SetVisibleArea {
  std::optional<Rect> area;
};

struct WidgetOrder {
  DocumentId document;
  std::variant<SetViewport, SetFocus, ScrollFrameIntoView, WatchRemoteFrame, SetVisibleArea> what;
};

// A question. Answers with null once the compositor has been given a display list that is up to date.
struct Paint {};

// Renderer to browser.

// Layout has sized a frame below the local root that is in another process.
struct RemoteFrameResized {
  FrameId frame;
  Size size;
};

// What is in sight of a watched frame below the local root, in that frame's coordinates.
struct RemoteFrameClipped {
  FrameId frame;
  std::optional<Rect> area;
};

// The local root has scrolled this part of its viewport into view, and the frames above should follow.
struct ScrollIntoViewRequested {
  Rect rect;
  ScrollAlignments alignments;
};

// The local root wants a SetVisibleArea, and another at each change.
struct VisibleAreaRequested {};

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
  std::variant<RemoteFrameResized, RemoteFrameClipped, ScrollIntoViewRequested, VisibleAreaRequested,
               InputHandled, FocusRequested, CursorChanged>
      what;
};

}  // namespace bulkhead::msg
