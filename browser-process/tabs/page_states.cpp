#include "browser-process/tabs/page_states.h"

#include <cmath>

#include "browser-process/tabs/tab.h"

namespace bulkhead {
namespace {

// For all the frames of one entry. Past it, a further frame keeps only its scroll position.
constexpr std::size_t kMostBytesPerEntry = 2 * msg::kLargestFormState;
constexpr std::size_t kMostFramesPerEntry = 1000;

FramePath path_of(const Frame& frame) {
  FramePath path;
  for (const Frame* at = &frame; at->parent() != nullptr; at = at->parent()) {
    path.push_back(at->index_among_siblings());
  }
  return path;
}

std::size_t bytes_of(const msg::PageState& state) {
  std::size_t bytes = 0;
  for (const msg::SavedField& field : state.fields) {
    bytes += field.key.size() + field.value.size();
  }
  return bytes;
}

}  // namespace

bool save_page_state(const DocumentHost& document, msg::PageState state) {
  if (state.fields.size() > msg::kMostSavedFields || bytes_of(state) > msg::kLargestFormState) return false;
  Tab& tab = document.frame().tab();
  const HistoryEntry* entry = tab.history().at_offset(0);
  const DocumentId main_document = tab.main_frame().document()->id();
  if (entry == nullptr || entry->document != main_document || !std::isfinite(state.scroll.x + state.scroll.y))
    return true;

  std::map<FramePath, SavedPageState>& states = tab.history().page_states();
  const FramePath path = path_of(document.frame());
  states.erase(path);
  std::size_t bytes = bytes_of(state);
  for (const auto& [other_path, other] : states) {
    bytes += bytes_of(*other.state);
  }
  if (bytes > kMostBytesPerEntry) state.fields = {};
  if (states.size() < kMostFramesPerEntry) {
    states[path] = {document.url(), document.origin().serialize(), main_document,
                    std::make_shared<const msg::PageState>(std::move(state))};
  }
  return true;
}

void restore_page_state(const DocumentHost& document, msg::NavigationKind kind, bool was_discarded) {
  Tab& tab = document.frame().tab();
  if (tab.history().at_offset(0) == nullptr) return;
  std::map<FramePath, SavedPageState>& states = tab.history().page_states();
  const FramePath path = path_of(document.frame());
  // As in Chromium, a reload keeps the scroll position and clears the forms, those of its frames too.
  for (auto& [other_path, other] : states) {
    if (kind == msg::NavigationKind::reload && (path.empty() || other_path == path))
      other.state = std::make_shared<const msg::PageState>(
          msg::PageState{other.state->scroll, other.state->restores_scroll});
  }

  const auto saved = states.find(path);
  const bool fits = saved != states.end() && saved->second.origin == document.origin().serialize() &&
                    saved->second.url.without_fragment() == document.url().without_fragment();
  // A subframe's first navigation is an ordinary one, even when it is its page that has come back.
  const bool is_return = fits && (kind != msg::NavigationKind::navigate ||
                                  saved->second.main_document != tab.main_frame().document()->id());
  if (is_return || was_discarded) {
    document.renderer().send(msg::RestorePageState{
        document.id(), is_return ? *saved->second.state : msg::PageState(), was_discarded});
  }
  if (tab.history().at_offset(1) != nullptr || kind == msg::NavigationKind::back_forward)
    tab.announce_history_length();
}

}  // namespace bulkhead
