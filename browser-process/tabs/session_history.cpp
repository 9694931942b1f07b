#include "browser-process/tabs/session_history.h"

#include <algorithm>

namespace bulkhead {

void SessionHistory::push(const Url& url, DocumentId document) {
  entries_.erase(entries_.begin() + (current_ + 1), entries_.end());
  if (entries_.size() == kMostEntries) entries_.erase(entries_.begin());
  entries_.push_back({ids_.next(), url, document});
  current_ = std::ssize(entries_) - 1;
}

void SessionHistory::replace(const Url& url, DocumentId document) {
  if (entries_.empty()) return push(url, document);
  entries_[current_] = {ids_.next(), url, document};
}

void SessionHistory::arrive_at(HistoryEntryId entry, const Url& url, DocumentId document) {
  const auto found = std::ranges::find(entries_, entry, &HistoryEntry::id);
  if (found == entries_.end()) return push(url, document);
  current_ = found - entries_.begin();

  // Entries that shared the old document share the new one, unless a redirect made it another page.
  if (found->url == url) {
    const DocumentId old_document = found->document;
    for (HistoryEntry& sibling : entries_) {
      if (sibling.document == old_document) sibling.document = document;
    }
  }
  *found = {entry, url, document};
}

const HistoryEntry* SessionHistory::at_offset(std::ptrdiff_t delta) const {
  const std::ptrdiff_t index = current_ + delta;
  return index >= 0 && index < std::ssize(entries_) ? &entries_[index] : nullptr;
}

}  // namespace bulkhead
