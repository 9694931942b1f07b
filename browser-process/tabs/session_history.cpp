#include "browser-process/tabs/session_history.h"

#include <algorithm>

namespace bulkhead {

void SessionHistory::push(const Url& url, DocumentId document, HistoryState state) {
  HistoryEntry entry = next_entry(url, document, std::move(state));
  entries_.erase(entries_.begin() + (current_ + 1), entries_.end());
  if (entries_.size() == kMostEntries) entries_.erase(entries_.begin());
  entries_.push_back(std::move(entry));
  current_ = std::ssize(entries_) - 1;
}

void SessionHistory::replace(const Url& url, DocumentId document, HistoryState state) {
  if (entries_.empty()) return push(url, document, std::move(state));
  entries_[current_] = next_entry(url, document, std::move(state));
}

void SessionHistory::push_in_frame(FrameId frame, const FrameEntry& from, const FrameEntry& to) {
  const HistoryEntry& current = entries_.at(current_);
  for (HistoryEntry& entry : entries_) {
    if (entry.document == current.document) entry.frames.try_emplace(frame, from);
  }
  std::shared_ptr<OriginalRequest> request = current.request;
  push(current.url, current.document, current.state);
  set_request(std::move(request));
  replace_in_frame(frame, to);
}

void SessionHistory::replace_in_frame(FrameId frame, const FrameEntry& to) {
  std::map<FrameId, FrameEntry>& frames = entries_.at(current_).frames;
  if (const auto found = frames.find(frame); found != frames.end()) found->second = to;
}

// Subframes stay as they are for as long as their document does.
HistoryEntry SessionHistory::next_entry(const Url& url, DocumentId document, HistoryState state) {
  HistoryEntry entry{.id = ids_.next(), .url = url, .document = document, .state = std::move(state)};
  const HistoryEntry* current = at_offset(0);
  if (current != nullptr && current->document == document) {
    entry.frames = current->frames;
    entry.page_states = current->page_states;
  }
  return entry;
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
  } else {
    found->state = nullptr;
  }
  found->url = url;
  found->document = document;
}

const HistoryEntry* SessionHistory::at_offset(std::ptrdiff_t delta) const {
  const std::ptrdiff_t index = current_ + delta;
  return index >= 0 && index < std::ssize(entries_) ? &entries_[index] : nullptr;
}

}  // namespace bulkhead
