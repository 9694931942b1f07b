// A tab's back and forward list:
// https://html.spec.whatwg.org/multipage/browsing-the-web.html#session-history. A value; any thread.
#pragma once

#include <cstddef>
#include <vector>

#include "common/ids.h"
#include "common/url/url.h"

namespace bulkhead {

using HistoryEntryId = Id<struct HistoryEntryTag>;

struct HistoryEntry {
  HistoryEntryId id;  // Unlike its index, it stays true while a traversal is on its way.
  Url url;
  DocumentId document;  // Moving between entries that share a live document loads nothing.
};

class SessionHistory {
 public:
  static constexpr std::size_t kMostEntries = 50;  // As in Chromium. The oldest is dropped.

  // Drops the entries ahead of the current one.
  void push(const Url& url, DocumentId document);
  void replace(const Url& url, DocumentId document);

  // Makes an entry current, now that `document` shows `url` for it. One that has been dropped is pushed.
  void arrive_at(HistoryEntryId entry, const Url& url, DocumentId document);

  // The entry `delta` steps from the current one, or null.
  const HistoryEntry* at_offset(std::ptrdiff_t delta) const;
  std::size_t length() const { return entries_.size(); }

 private:
  std::vector<HistoryEntry> entries_;
  std::ptrdiff_t current_ = -1;
  IdMinter<HistoryEntryId> ids_;
};

}  // namespace bulkhead
