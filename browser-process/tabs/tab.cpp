#include "browser-process/tabs/tab.h"

#include <unistd.h>

#include <algorithm>

#include "common/log.h"

namespace bulkhead {

Frame* Tab::find_frame(FrameId id) const {
  Frame* frame = directory_.find(id);
  return frame != nullptr && &frame->tab() == this ? frame : nullptr;
}

Url Tab::url() const {
  const Frame& frame = main_frame();
  if (frame.is_being_left_by_user()) return frame.navigation()->url();
  const HistoryEntry* current = history_.at_offset(0);
  return current != nullptr ? current->url : Url();
}

TabState Tab::state() const {
  if (main_frame().navigation() != nullptr) return TabState::loading;
  const DocumentHost* document = main_frame().document();
  if (document == nullptr) return title_when_discarded_ ? TabState::discarded : TabState::failed;
  if (document->renderer().failure()) return TabState::crashed;
  if (document->renderer().is_hung()) return TabState::hung;
  if (is_frozen_) return TabState::frozen;
  if (document->load_error()) return TabState::failed;
  return document->has_loaded() ? TabState::ready : TabState::loading;
}

std::optional<Error> Tab::failure() const {
  if (main_frame().navigation() != nullptr) return std::nullopt;
  const DocumentHost* document = main_frame().document();
  if (document == nullptr) return main_frame().navigation_error();
  if (std::optional<Error> crash = document->renderer().failure()) return crash;
  return document->load_error();
}

void Tab::set_visible(bool visible) {
  is_visible_ = visible;
  last_shown_ = SteadyClock().now();
  if (visible) resume("to be shown");
  main_frame().group()->mirror(msg::SetVisible{main_frame().id(), visible});
  for (const DocumentHost* document : frames_.documents()) {
    document->renderer().update_importance();
  }
}

void Tab::set_explained(bool explained) {
  settings_.narrates_browser = explained;
  settings_.explain = explained ? msg::ExplainMode::everything : msg::ExplainMode::off;
  main_frame().group()->mirror(msg::SetExplainMode{main_frame().id(), settings_.explain});
}

void Tab::record_in_history(const Frame& frame, const FrameEntry& next, DocumentId document,
                            msg::HistoryHandling handling) {
  const bool is_main_frame = frame.parent() == nullptr;
  const DocumentHost* old = frame.document();
  if (handling == msg::HistoryHandling::replace || (old != nullptr && old->is_initial())) {
    if (!is_main_frame) return history_.replace_in_frame(frame.id(), next);
    history_.replace(next.url, document, next.state);
    return history_.set_request(next.request);
  }
  if (is_main_frame) {
    history_.push(next.url, document, next.state);
    history_.set_request(next.request);
  } else {
    history_.push_in_frame(frame.id(), frame.document()->frame_entry(), next);
  }
  announce_history_length();
}

void Tab::announce_history_length() const {
  const auto length = static_cast<std::uint32_t>(history_.length());
  const auto ahead = static_cast<std::uint32_t>(length - 1 - history_.current_index());
  for (const DocumentHost* each : frames_.documents()) {
    each->renderer().send(msg::SetHistoryLength{each->id(), length, ahead});
  }
}

bool Tab::may_hold_unsaved_work() const {
  return was_typed_into_ || std::ranges::any_of(frames_.documents(), &DocumentHost::listens_before_unload);
}

void Tab::note_new_page() {
  is_frozen_ = was_typed_into_ = false;
  title_when_discarded_.reset();
}

std::string Tab::title() const {
  const DocumentHost* document = main_frame().document();
  return document != nullptr ? document->title() : title_when_discarded_.value_or("");
}

void Tab::freeze(const std::string& reason) {
  if (std::exchange(is_frozen_, true)) return;
  main_frame().group()->mirror(msg::SetFrozen{main_frame().id(), true});
  report(event::Lifecycle{TabState::frozen, reason});
}

void Tab::resume(const std::string& reason) {
  if (!std::exchange(is_frozen_, false)) return;
  main_frame().group()->mirror(msg::SetFrozen{main_frame().id(), false});
  report(event::Lifecycle{state(), reason});
}

void Tab::discard(const std::string& reason) {
  title_when_discarded_ = title();
  is_frozen_ = false;
  main_frame().discard_document(fail("it was discarded {}: `switch {}` reloads it", reason, id_.value));
  report(event::Lifecycle{TabState::discarded, reason});
}

void Tab::confirm_closing(UiThread& ui, std::function<void()> on_confirmed) {
  for (DocumentHost* document : frames_.documents()) {
    document->close_dialog();
  }
  closing_.emplace(ui, main_frame(), [this, on_confirmed = std::move(on_confirmed)](bool may_leave) {
    closing_.reset();
    if (may_leave) return on_confirmed();
    report(event::Changed{});
  });
}

void Tab::narrate(std::string_view thread, std::string_view step) const {
  narrate_at(fmt::format("browser {} {}", ::getpid(), thread), step);
}

void Tab::narrate(const RendererHost& renderer, std::string_view step) const {
  narrate_at(fmt::format("renderer {} main", renderer.pid()), step);
}

void Tab::narrate_at(std::string_view place, std::string_view step) const {
  log::debug("tab {}: {}: {}", id_.value, place, step);
  if (settings_.narrates_browser) report(event::Narration{fmt::format("{}: {}", place, step)});
}

}  // namespace bulkhead
