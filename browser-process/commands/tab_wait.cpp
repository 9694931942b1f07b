#include "browser-process/commands/tab_wait.h"

#include <algorithm>

#include "common/durations.h"

namespace bulkhead {

TabWait::TabWait(Browser& browser, TabId tab, ReplyTo to)
    : PendingReply(browser, std::move(to.handler)), tab_(tab), deadline_(browser.ui().io()) {
  events_ = browser.events().add([this](const TabEvent& event) {
    if (event.tab == tab_ || std::holds_alternative<event::Dialog>(event.what)) check();
  });
  if (to.timeout) deadline_.start(*to.timeout, [this, timeout = *to.timeout] { time_out(timeout); });
}

std::unique_ptr<PendingReply> TabWait::started(std::unique_ptr<TabWait> wait) {
  wait->check();
  return wait;
}

void TabWait::check() {
  if (is_finished()) return;
  Tab* tab = browser().tabs().find(tab_);
  if (tab == nullptr) return on_closed();
  if (tab->state() == TabState::crashed) {
    return fail_with(fail("tab {} has crashed: {}", tab_.value, tab->failure()->message));
  }
  if (!fails_at_dialogs() || !fail_if_held_by_dialog(tab->main_frame())) advance(*tab);
}

bool TabWait::fail_if_held_by_dialog(const Frame& frame) {
  if (frame.document() == nullptr) return false;
  const std::vector<DocumentHost*> documents = frame.documents_in_subtree();
  const auto asking = std::ranges::find_if(documents, &DocumentHost::is_asking_to_stay);
  const DocumentHost* holder = asking != documents.end() ? *asking : nullptr;
  if (holder == nullptr && !frame.is_being_left_by_user() && !frame.tab().is_closing()) {
    holder = frame.document()->dialog_holding_renderer();
  }
  if (holder != nullptr) fail_for_dialog(*holder);
  return holder != nullptr;
}

void TabWait::fail_for_dialog(const DocumentHost& holder) {
  finish(reply::Failure{fmt::format("a dialog is open in tab {0}: answer it with `dialog {0} accept` or "
                                    "`dialog {0} dismiss`",
                                    holder.frame().tab().id().value),
                        tab_, holder.dialog()});
}

void TabWait::time_out(Duration timeout) {
  if (is_finished()) return;
  const Frame& frame = browser().tabs().find(tab_)->main_frame();
  std::string cause(what_is_awaited());
  if (frame.navigation() != nullptr) {
    cause = "no response from " + frame.navigation()->url().href();
  } else if (frame.document() != nullptr && frame.document()->renderer().busy_for() > timeout / 2) {
    cause = "the page's main thread is busy";
  }
  fail_with(fail("timed out after {}: {}", format_duration(timeout), cause));
}

}  // namespace bulkhead
