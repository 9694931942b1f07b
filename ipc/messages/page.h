// The conversation between the browser's ui thread and a renderer's main thread.
//
// A message about a document that has gone raced a navigation, and is dropped; a query about one gets no
// answer. A renderer exits when this channel closes.
#pragma once

#include <boost/describe/enum.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "common/ids.h"
#include "common/result.h"
#include "common/url/origin.h"
#include "common/url/url.h"
#include "ipc/messages/frames.h"
#include "ipc/messages/messaging.h"
#include "ipc/messages/page_state.h"
#include "ipc/messages/policies.h"
#include "ipc/messages/widget.h"
#include "ipc/messages/zygote.h"

namespace bulkhead::msg {

// A renderer cuts a page's text to this, and fails an evaluation whose result is longer, so that no script
// can make a message that is too large.
inline constexpr std::size_t kLongestText = std::size_t{16} << 20;

// `history.state`, serialised. The browser keeps it for up to 50 entries a tab, and never looks inside.
inline constexpr std::size_t kLargestHistoryState = std::size_t{4} << 20;

// A form's body travels in one message, and so does a blob that a frame is to show.
inline constexpr std::size_t kLargestPostedForm = std::size_t{48} << 20;

BOOST_DEFINE_ENUM_CLASS(ExplainMode, off, long_tasks, everything)
BOOST_DEFINE_ENUM_CLASS(ConsoleLevel, debug, log, info, warn, error)
BOOST_DEFINE_ENUM_CLASS(DialogKind, alert, confirm, prompt, before_unload)
BOOST_DEFINE_ENUM_CLASS(HistoryHandling, push, replace)
BOOST_DEFINE_ENUM_CLASS(ProblemKind, uncaught_exception, unhandled_rejection, script_failed_to_load)

// The renderer asks `network` for the body with ReadNavigationBody.
struct ResponseContent {
  std::string content_type;  // The header's value. Text that is not HTML is shown as plain text.
};

// The same, but the body is a script to run (a module if the URL's path ends in .mjs): `bulkhead run x.js`.
struct ScriptContent {};

// An empty document, as for about:blank.
struct BlankContent {};

struct SrcdocContent {
  std::string html;
};

struct ErrorPageContent {
  std::string cause;
};

using DocumentContent =
    std::variant<BlankContent, ResponseContent, ScriptContent, SrcdocContent, ErrorPageContent>;

// In either direction. It holds one of the messages of inspector.h, encoded.
struct InspectorMessage {
  DocumentId document;
  std::string bytes;
};

// Browser to renderer.

BOOST_DEFINE_ENUM_CLASS(NavigationKind, navigate, reload, back_forward)

struct NavigationStart {
  NavigationKind kind = NavigationKind::navigate;
  std::int64_t microseconds = 0;  // Of the steady clock. Zero for a frame's first, blank document.
};

// Gives a frame that this renderer knows a new document. Its children go, and its old document here unloads.
struct CommitNavigation {
  FrameId frame;
  DocumentId document;
  Url url;
  Origin origin;
  DocumentContent content;
  SandboxFlags sandbox = 0;
  PolicyContainer policies;
  bool is_cross_origin_isolated = false;
  bool is_secure_context = false;
  std::string referrer;
  std::uint16_t http_status = 0;
  NavigationStart start;
  std::uint32_t history_length = 1;
  bool visible = true;
  ExplainMode explain = ExplainMode::off;
  Size viewport = kDefaultViewport;  // If it is a local root.
  std::string history_state;         // Empty for none.
};

// A move to another fragment, or to another history entry of the same document. There is no reply.
struct CommitSameDocumentNavigation {
  DocumentId document;
  Url url;
  std::uint32_t history_length = 1;
  std::optional<std::string> history_state;  // None if only other frames move.
};

struct SetHistoryLength {
  DocumentId document;
  std::uint32_t length = 1;
  std::uint32_t entries_ahead = 0;  // The next entry that is pushed drops them.
};

// These two are for a whole tab, which its main frame names.

// A frozen page runs no tasks, and its workers stand still: https://wicg.github.io/page-lifecycle/
struct SetFrozen {
  FrameId frame;
  bool frozen = true;
};

struct SetVisible {
  FrameId frame;
  bool visible = true;
};

struct SetExplainMode {
  FrameId frame;
  ExplainMode mode = ExplainMode::off;
};

// Answers with the result as JSON, after awaiting it if it is a promise. `undefined` is null.
struct Evaluate {
  std::string script;
};

// Evaluates after every task, and answers like Evaluate once the result is truthy. A script that throws is
// not yet true; one that does not parse is an error.
struct WaitUntilTruthy {
  std::string script;
};

// Answers with null once the document has loaded and has no timer, request or busy worker pending.
struct WaitUntilIdle {};

// Answers with a JSON array of lines that say what keeps the document from being idle.
struct ListPendingWork {};

// Scrolls the first match into view, and answers with the point to click it at, as [x, y].
struct LocateElement {
  std::string selector;
};

// Answers with null at once. The answer shows that the task that was running has ended.
struct Ping {};

// Fires beforeunload, and answers with true unless the user then chose to stay.
struct RunBeforeUnload {};

// Brings the renderer's memory ledger up to date, for all of its documents.
struct ReviewMemory {
  bool sheds = false;  // First collect garbage, and have the hidden pages drop what they can rebuild.
};

using Question = std::variant<Evaluate, WaitUntilTruthy, WaitUntilIdle, ListPendingWork, LocateElement, Paint,
                              Ping, RunBeforeUnload, ReviewMemory>;

struct Query {
  QueryId id;
  DocumentId document;
  Question question;
};

struct CancelQuery {
  QueryId id;
};

// The reply to OpenDialog. The renderer handles nothing else until it comes, so the browser dismisses a
// dialog whose document it is about to replace or close.
struct DialogClosed {
  bool accepted = false;
  std::string text;
};

using ToRenderer =
    std::variant<CommitNavigation, InspectorMessage, CommitSameDocumentNavigation, ConnectCompositor,
                 WidgetOrder, SetHistoryLength, RestorePageState, DetachFrame, SetVisible, SetFrozen,
                 SetExplainMode, Query, CancelQuery, DialogClosed, DescribeFrame, FrameCommittedElsewhere,
                 ChildFrameStoppedLoading, SetUserActivation, ReportViolation, DeliverMessage,
                 DeliverBroadcast, PipeMessage, ClosePipe>;

// Renderer to browser.

// The first message is one of these two, so it is sent before the renderer has seen any content.
struct RendererStarted {
  SandboxLevel sandbox = SandboxLevel::none;
};

struct RendererFailedToStart {
  std::string cause;
};

// After the load event. `error` is set if the body broke off; what had arrived is still shown.
struct DocumentLoaded {
  DocumentId document;
  std::optional<Error> error;
};

struct TitleChanged {
  DocumentId document;
  std::string title;
};

struct ConsoleMessage {
  DocumentId document;
  ConsoleLevel level = ConsoleLevel::log;
  std::string text;
  bool is_inspected = false;  // An InspectorMessage has told of it too.
};

// Something that the page did not handle. `text` is ready to print, with its file, line and column.
struct PageProblem {
  DocumentId document;
  ProblemKind kind = ProblemKind::uncaught_exception;
  std::string text;
};

// Lines of narration for `explain`, ready to print, without a final line feed.
struct Explanation {
  DocumentId document;
  std::string text;
};

struct PostedForm {
  std::string content_type;
  std::string body;
};

struct BlobContents {
  std::string type;
  std::string bytes;
};

// A script, a link or a form asks for it. The browser decides whether it may: the web cannot open file: URLs.
struct RequestNavigation {
  DocumentId document;
  FrameId target;  // Any frame of the group.
  Url url;
  HistoryHandling history = HistoryHandling::push;
  std::optional<std::string> srcdoc;  // With the URL about:srcdoc, and only from the target's parent.
  std::optional<PostedForm> form;
  std::optional<ReferrerPolicy> referrer_policy;  // In place of the document's.
  bool is_form_submission = false;                // With either method.
  std::optional<BlobContents> blob;               // With a blob: URL, unless that has been revoked.
};

// A blob is in its renderer's memory, so its bytes are sent along, in order, in as many messages as it takes.
struct BlobPart {
  std::string type;
  std::uint64_t blob_size = 0;
  std::uint64_t offset = 0;
  std::string bytes;
};

// A link with the `download` attribute, to a URL of the document's origin, a data: URL or a blob.
struct DownloadLink {
  DocumentId document;
  Url url;
  std::string file_name;  // The attribute's value.
  std::optional<BlobPart> blob;
};

// history.go(delta). Zero reloads.
struct RequestTraversal {
  DocumentId document;
  std::int32_t delta = 0;
};

// The document has moved by itself: to another fragment, or with `history.pushState`.
struct NavigatedWithinDocument {
  DocumentId document;
  Url url;
  HistoryHandling history = HistoryHandling::push;
  std::string history_state;
};

struct OpenDialog {
  DocumentId document;
  DialogKind kind = DialogKind::alert;
  std::string message;
  std::string default_text;
};

struct QueryAnswered {
  QueryId id;
  std::string json;
};

struct QueryFailed {
  QueryId id;
  std::string cause;
};

using FromRenderer =
    std::variant<RendererStarted, RendererFailedToStart, DocumentLoaded, WidgetReport, TitleChanged,
                 SavePageState, ConsoleMessage, PageProblem, Explanation, InspectorMessage, RequestNavigation,
                 RequestTraversal, NavigatedWithinDocument, OpenDialog, QueryAnswered, QueryFailed,
                 CreateChildFrame, SetChildSandbox, RemoveChildFrame, OpenPopup, OpenUnrelatedTab, CloseTab,
                 SetFrameName, DisownOpener, AddContentPolicy, SetReferrerPolicy, UnloadListenersChanged,
                 DocumentUnloaded, PostMessage, Broadcast, PipeMessage, ClosePipe, JoinPipes, UserActivated,
                 DownloadLink>;

}  // namespace bulkhead::msg
