// How the front ends drive the browser: the shell, `run`, the window and DevTools. They may look at the tabs
// and listen for events, but they change things only by commands. The one exception is the live mouse and
// keyboard of the window, which go straight to the TabView. It belongs to the ui thread.
#pragma once

#include <memory>

#include "browser-process/commands/command.h"
#include "browser-process/commands/demo_sites.h"
#include "browser-process/commands/pending_reply.h"

namespace bulkhead {

class CommandRunner {
 public:
  explicit CommandRunner(Browser& browser) : browser_(browser) {}

  // The handler is called once, from a later task, for as long as the result is kept.
  [[nodiscard]] std::unique_ptr<PendingReply> execute(const Command& command, const ReplyTo& to);

  // For a command whose reply is of no interest. It takes effect before this returns.
  void begin(const Command& command);

  const TabList& tabs() const { return browser_.tabs(); }
  [[nodiscard]] Subscription on_event(std::function<void(const TabEvent&)> observer) {
    return browser_.events().add(std::move(observer));
  }

  [[nodiscard]] Subscription on_frame_event(std::function<void(const FrameEvent&)> observer) {
    return browser_.frames().on_event(std::move(observer));
  }
  // There is one such observer at a time. An empty one ends the reports.
  void observe_requests(RequestObserver observer) {
    browser_.network().observe_requests(std::move(observer));
  }

  // For a front end that cannot keep up with a tab's events. That tab's renderers wait until resume_events().
  void pause_events(TabId tab);
  // The same for the renderer that caused the event which is being reported. False if none did.
  bool pause_cause_of_event();
  void resume_events();

  Browser& browser() const { return browser_; }
  DemoSites& demo_sites() { return demo_sites_; }

 private:
  using Started = Result<std::unique_ptr<PendingReply>>;

  Started run(const command::Open& open, const ReplyTo& to);
  Started run(const command::OverrideRequests& change, const ReplyTo& to);
  Started run(const command::ListCookies& list, const ReplyTo& to);
  Started run(const command::SetCookies& set, const ReplyTo& to);
  Started run(const command::DeleteCookies& deletion, const ReplyTo& to);
  Started run(const command::DisposeBrowserContext& disposal, const ReplyTo& to);
  Started run(const command::Kill& kill, const ReplyTo& to);
  Started run(const command::SetPolicy& change, const ReplyTo& to);
  Started run(const command::ListDiscards& list, const ReplyTo& to);
  Started run(const command::ListTabs& list, const ReplyTo& to);
  Started run(const command::ListProcesses& list, const ReplyTo& to);
  Started run(const command::ListScenes& list, const ReplyTo& to);
  Started run(const command::OpenScene& scene, const ReplyTo& to);

  template <typename TabCommand>
  Started run(const TabCommand& command, const ReplyTo& to);
  Started run_on(Tab& tab, const command::GoTo& go_to, const ReplyTo& to);
  Started run_on(Tab& tab, const command::Traverse& traverse, const ReplyTo& to);
  Started run_on(Tab& tab, const command::AwaitLoad& await, const ReplyTo& to);
  Started run_on(Tab& tab, const command::Stop& stop, const ReplyTo& to);
  Started run_on(Tab& tab, const command::Ask& ask, const ReplyTo& to);
  Started run_on(Tab& tab, const command::Click& input, const ReplyTo& to);
  Started run_on(Tab& tab, const command::SendInput& input, const ReplyTo& to);
  Started run_on(Tab& tab, const command::Scroll& input, const ReplyTo& to);
  Started run_on(Tab& tab, const command::Screenshot& screenshot, const ReplyTo& to);
  Started run_on(Tab& tab, const command::Capture& capture, const ReplyTo& to);
  Started run_on(Tab& tab, const command::Resize& resize, const ReplyTo& to);
  Started run_on(Tab& tab, const command::Inspect& inspect, const ReplyTo& to);
  Started run_on(Tab& tab, const command::Switch& change, const ReplyTo& to);
  Started run_on(Tab& tab, const command::Close& close, const ReplyTo& to);
  Started run_on(Tab& tab, const command::Freeze& freeze, const ReplyTo& to);
  Started run_on(Tab& tab, const command::Discard& discard, const ReplyTo& to);
  Started run_on(Tab& tab, const command::Pin& pin, const ReplyTo& to);
  Started run_on(Tab& tab, const command::MeasureMemory& measure, const ReplyTo& to);
  Started run_on(Tab& tab, const command::Explain& explain, const ReplyTo& to);
  Started run_on(Tab& tab, const command::AnswerDialog& answer, const ReplyTo& to);

  Started done_or_failed(const Status& outcome, const ReplyTo& to);
  std::unique_ptr<PendingReply> reply_now(Reply reply, const ReplyTo& to);

  Browser& browser_;
  DemoSites demo_sites_;
};

}  // namespace bulkhead
