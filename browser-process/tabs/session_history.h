// A tab's back and forward list:
// https://html.spec.whatwg.org/multipage/browsing-the-web.html#session-history. A value; any thread.
#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "browser-process/process/placement.h"
#include "common/ids.h"
#include "common/url/url.h"
#include "ipc/messages/page.h"

namespace bulkhead {

using HistoryEntryId = Id<struct HistoryEntryTag>;

// A document's `history.state`. Each move within a document makes a new one, even if it is empty, so the
// pointers also tell whether two entries are the same place in it. Null for a document as it was loaded.
using HistoryState = std::shared_ptr<const std::string>;

// How a page asked for a document, which is how it is asked for again. The server could otherwise take
// another site's request for the user's own. Null for a document that the user opened.
struct OriginalRequest {
  Origin initiator;
  bool was_posted = false;
  // These two last for as long as RequestBodies keeps them.
  std::optional<msg::PostedForm> form;
  std::optional<msg::BlobContents> blob;
  msg::PolicyContainer blob_policies;  // A blob's document has those of the page that made it.
};

// What a subframe showed, and all that is needed to show it again.
struct FrameEntry {
  Url url;
  Origin origin;
  Principal principal;
  std::optional<std::string> srcdoc;
  DocumentId document;
  HistoryState state;
  std::shared_ptr<OriginalRequest> request;
};

// The state of one frame's document. It is given back only to a document of the same URL and origin.
struct SavedPageState {
  Url url;
  std::string origin;
  DocumentId main_document;  // The one that the frame was in.
  std::shared_ptr<const msg::PageState> state;
};

// A frame's place among its siblings, and then its parent's, and so on. It is empty for the main frame.
using FramePath = std::vector<std::size_t>;

struct HistoryEntry {
  HistoryEntryId id;  // Unlike the entry's index, it cannot change while a traversal is loading.
  Url url;
  DocumentId document;                   // Moving between entries that share a live document loads nothing.
  std::map<FrameId, FrameEntry> frames;  // Those subframes of `document` that differ between its entries.
  HistoryState state;
  std::shared_ptr<OriginalRequest> request;
  std::map<FramePath, SavedPageState> page_states;
};

class SessionHistory {
 public:
  static constexpr std::size_t kMostEntries = 50;  // As in Chromium. The oldest is dropped.

  // Drops the entries ahead of the current one.
  void push(const Url& url, DocumentId document, HistoryState state = {});
  void replace(const Url& url, DocumentId document, HistoryState state = {});

  // These two record a navigation of a subframe of the current entry's document.
  void push_in_frame(FrameId frame, const FrameEntry& from, const FrameEntry& to);
  void replace_in_frame(FrameId frame, const FrameEntry& to);

  // Makes an entry current, now that `document` shows `url` for it. If the entry has been dropped
  // meanwhile, a new one is pushed.
  void arrive_at(HistoryEntryId entry, const Url& url, DocumentId document);

  // For the current entry.
  void set_request(std::shared_ptr<OriginalRequest> request) {
    entries_.at(current_).request = std::move(request);
  }

  std::map<FramePath, SavedPageState>& page_states() { return entries_.at(current_).page_states; }

  // The entry `delta` steps from the current one, or null.
  const HistoryEntry* at_offset(std::ptrdiff_t delta) const;
  std::ptrdiff_t current_index() const { return current_; }
  std::size_t length() const { return entries_.size(); }

 private:
  HistoryEntry next_entry(const Url& url, DocumentId document, HistoryState state);

  std::vector<HistoryEntry> entries_;
  std::ptrdiff_t current_ = -1;
  IdMinter<HistoryEntryId> ids_;
};

}  // namespace bulkhead
