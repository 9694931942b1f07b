// The part of the page conversation (page.h) that keeps frame trees in step.
//
// A renderer that holds a document of a browsing context group knows every frame of that group. The browser
// tells it of them, parents first, before its first commit there, and of each change that the renderer did
// not make itself. A message about a frame that the receiver does not know raced that frame's removal, and is
// dropped.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include "common/ids.h"
#include "common/url/origin.h"
#include "common/url/url.h"
#include "ipc/messages/network.h"

namespace bulkhead::msg {

// A renderer keeps within these as far as it can see. The browser answers what still passes them with
// DetachFrame.
inline constexpr std::size_t kMostFramesPerTab = 1000;  // As in Chromium.
inline constexpr std::size_t kDeepestFrame = 64;        // A main frame's depth is zero.
inline constexpr std::size_t kMostTabsPerGroup = 100;

// A renderer cuts a frame's or a BroadcastChannel's name to this.
inline constexpr std::size_t kLongestName = 4096;

// What a frame may not do: https://html.spec.whatwg.org/multipage/browsers.html#sandboxing-flag-set
using SandboxFlags = std::uint16_t;
inline constexpr SandboxFlags kNoScripts = 1 << 0;
inline constexpr SandboxFlags kOpaqueOrigin = 1 << 1;
inline constexpr SandboxFlags kNoDialogs = 1 << 2;
inline constexpr SandboxFlags kNoPopups = 1 << 3;
inline constexpr SandboxFlags kNoTopNavigation = 1 << 4;
inline constexpr SandboxFlags kNoOutsideNavigation = 1 << 5;  // Only itself, its descendants and its popups.
inline constexpr SandboxFlags kPopupsInherit = 1 << 6;
inline constexpr SandboxFlags kNoForms = 1 << 7;
inline constexpr SandboxFlags kNoActivatedTopNavigation =
    1 << 8;  // Lifted, it lets a click beat kNoTopNavigation.
inline constexpr SandboxFlags kNoDownloads = 1 << 9;

// How long user activation stays transient, as in Chromium:
// https://html.spec.whatwg.org/multipage/interaction.html#transient-activation-duration
inline constexpr std::chrono::seconds kTransientActivation{5};

// Browser to renderer.

// Creates the renderer's record of a frame, as its parent's last child, or updates the name and the opener.
// A main frame that changes its group, as Cross-Origin-Opener-Policy can make it, gets a new id.
struct DescribeFrame {
  FrameId frame;
  GroupId group;
  FrameId parent;
  FrameId opener;
  std::string name;
};

// The frame now has a document in another process. Its children go, and its document here, if any, unloads.
struct FrameCommittedElsewhere {
  FrameId frame;
};

// The frame and its descendants are gone, or are no longer this renderer's concern. Their documents here
// unload.
struct DetachFrame {
  FrameId frame;
};

// To the parent's renderer, when a child has loaded in another process or has crashed there (`has_loaded`),
// or when its navigation has ended without a commit. The parent's load event waits for this.
struct ChildFrameStoppedLoading {
  FrameId frame;
  bool has_loaded = false;
};

// A frame in another process has been given user activation that reaches this document too, or has used it
// up.
struct SetUserActivation {
  DocumentId document;
  bool is_active = false;
};

// Renderer to browser.

// A frame that a renderer has made, with a blank document that is loaded already. The renderer minted both
// ids. That document has its creator's origin, or a new opaque one if it is sandboxed, and uses its creator's
// token.
struct NewFrame {
  FrameId frame;
  DocumentId blank_document;
  Origin origin;
  std::string name;
};

// `sandbox` is the <iframe>'s own. The browser adds the flags of `document`.
struct CreateChildFrame {
  DocumentId document;
  NewFrame child;
  SandboxFlags sandbox = 0;
};

// For the child's later documents.
struct SetChildSandbox {
  DocumentId document;
  FrameId child;
  SandboxFlags sandbox = 0;
};

struct RemoveChildFrame {
  DocumentId document;
  FrameId child;
};

// A new tab in the same group, whose opener is the document's frame.
struct OpenPopup {
  DocumentId document;
  NewFrame popup;
};

// window.open with noopener: a new tab in a new group.
struct OpenUnrelatedTab {
  DocumentId document;
  Url url;
  std::string name;
  std::optional<ReferrerPolicy> referrer_policy;  // In place of the document's.
};

// window.close(), on a main frame of the group that a script opened. The renderer already counts it as
// closed.
struct CloseTab {
  DocumentId document;
  FrameId frame;
};

struct SetFrameName {
  DocumentId document;
  std::string name;
};

struct DisownOpener {
  DocumentId document;
};

// The document has had a click or a key. It counts only if the browser has sent its local root one.
struct UserActivated {
  DocumentId document;
};

// Until this says otherwise, a document has no such listeners, and the browser need not wait for it.
struct UnloadListenersChanged {
  DocumentId document;
  bool before_unload = false;  // Then the browser asks RunBeforeUnload before the frame navigates or closes.
  bool unload = false;         // pagehide, unload or visibilitychange.
};

// Every document ends with this, after its unload events and after whatever they sent.
struct DocumentUnloaded {
  DocumentId document;
};

}  // namespace bulkhead::msg
