#include "browser-process/navigation/navigator.h"

#include "browser-process/navigation/navigation_policy.h"

namespace bulkhead {
namespace {

// The frame's document, if it can move to another of its URLs without loading anything.
DocumentHost* movable_document(const Frame& frame) {
  DocumentHost* document = frame.document();
  return document != nullptr && !document->is_error_page() && document->renderer().is_usable() ? document
                                                                                               : nullptr;
}

void move_within(DocumentHost& document, const Url& url) {
  const Tab& tab = document.frame().tab();
  tab.narrate("ui", "moves within the document, to " + url.href());
  document.frame().cancel_navigation();
  document.commit_same_document(url);
  tab.report(event::Changed{});
}

}  // namespace

void Navigator::go_to(Tab& tab, const Url& url) {
  const HistoryEntry* current = tab.history().at_offset(0);
  const bool is_current_url = current != nullptr && current->url == url;

  DocumentHost* document = movable_document(tab.main_frame());
  if (document != nullptr && url.fragment() && url.without_fragment() == document->url().without_fragment()) {
    if (!is_current_url) tab.history().push(url, document->id());
    return move_within(*document, url);
  }
  begin(tab.main_frame(),
        {.url = url, .history = is_current_url ? msg::HistoryHandling::replace : msg::HistoryHandling::push});
}

void Navigator::run_script(Tab& tab, const Url& url) {
  begin(tab.main_frame(), {.url = url, .is_script = true});
}

Status Navigator::traverse(Tab& tab, int delta, const std::optional<Origin>& initiator) {
  const HistoryEntry* found = tab.history().at_offset(delta);
  if (found == nullptr && delta == 0 && tab.main_frame().navigation() != nullptr) {
    go_to(tab, tab.url());  // Its first page has not come yet.
    return {};
  }
  if (found == nullptr) return fail("tab {} has no {} page", tab.id().value, delta < 0 ? "earlier" : "later");
  const HistoryEntry entry = *found;

  DocumentHost* document = movable_document(tab.main_frame());
  if (delta != 0 && document != nullptr && entry.document == document->id()) {
    tab.history().arrive_at(entry.id, entry.url, entry.document);
    move_within(*document, entry.url);
  } else {
    begin(tab.main_frame(), {.url = entry.url, .initiator = initiator, .entry = entry.id});
  }
  return {};
}

// What a page asks for never overrides what the user has asked for, or it could keep the user from leaving.

void Navigator::on_navigation_requested(DocumentHost& from, const Url& url, msg::HistoryHandling history) {
  if (from.frame().is_being_left_by_user()) return;
  if (const Status allowed = check_page_may_open(from.origin(), url); !allowed) {
    return from.frame().tab().report(
        event::Console{msg::ConsoleLevel::error,
                       fmt::format("Not allowed to open {}: {}", url.href(), allowed.error().message)});
  }
  begin(from.frame(), {.url = url, .initiator = from.origin(), .history = history});
}

void Navigator::on_traversal_requested(DocumentHost& from, int delta) {
  if (from.frame().is_being_left_by_user()) return;
  std::ignore = traverse(from.frame().tab(), delta, from.origin());  // Going past either end does nothing.
}

void Navigator::begin(Frame& frame, NavigationParams params) {
  frame.begin_navigation(std::make_unique<NavigationRequest>(frame, ids_.next(), std::move(params)));
}

}  // namespace bulkhead
