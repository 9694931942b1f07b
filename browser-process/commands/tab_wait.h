// A command that waits for a page. It fails as soon as the page cannot answer: its renderer has died, its tab
// has closed, or a dialog is holding it. It belongs to the ui thread.
#pragma once

#include "browser-process/commands/pending_reply.h"
#include "common/io_timer.h"

namespace bulkhead {

class TabWait : public PendingReply {
 public:
  TabWait(Browser& browser, TabId tab, ReplyTo to);

  static std::unique_ptr<PendingReply> started(std::unique_ptr<TabWait> wait);

 protected:
  void check();

  // Called at the start, and whenever something has happened in the tab.
  virtual void advance(Tab& tab) = 0;
  virtual void on_closed() { fail_with(fail("tab {} has closed", tab_.value)); }
  // What has not happened, if the renderer is not to blame.
  virtual std::string_view what_is_awaited() const = 0;
  // A dialog blocks its renderer's main thread, so a command that needs that thread would wait for ever.
  virtual bool fails_at_dialogs() const { return true; }

  void fail_with(const Error& cause) { finish(reply::Failure{cause.message, tab_}); }
  void fail_for_dialog(const DocumentHost& holder);

 private:
  bool fail_if_held_by_dialog(const Frame& frame);
  void time_out(Duration timeout);

  const TabId tab_;
  IoTimer deadline_;
  Subscription events_;
};

}  // namespace bulkhead
