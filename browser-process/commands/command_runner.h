// The one way in which a front end drives the browser. It belongs to the ui thread.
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

  [[nodiscard]] Subscription on_event(std::function<void(const TabEvent&)> observer) {
    return browser_.events().add(std::move(observer));
  }

  // For a front end that cannot keep up with a tab's events. That tab's renderers wait until resume_events().
  void pause_events(TabId tab);
  void resume_events();

  Browser& browser() const { return browser_; }
  DemoSites& demo_sites() { return demo_sites_; }

 private:
  using Started = Result<std::unique_ptr<PendingReply>>;

  Started run(const command::Open& open, const ReplyTo& to);
  Started run(const command::Kill& kill, const ReplyTo& to);
  Started run(const command::ListTabs& list, const ReplyTo& to);
  Started run(const command::ListProcesses& list, const ReplyTo& to);
  Started run(const command::ListScenes& list, const ReplyTo& to);
  Started run(const command::OpenScene& scene, const ReplyTo& to);

  template <typename TabCommand>
  Started run(const TabCommand& command, const ReplyTo& to);
  Started run_on(Tab& tab, const command::GoTo& go_to, const ReplyTo& to);
  Started run_on(Tab& tab, const command::Traverse& traverse, const ReplyTo& to);
  Started run_on(Tab& tab, const command::AwaitLoad& await, const ReplyTo& to);
  Started run_on(Tab& tab, const command::Ask& ask, const ReplyTo& to);
  Started run_on(Tab& tab, const command::Click& input, const ReplyTo& to);
  Started run_on(Tab& tab, const command::SendInput& input, const ReplyTo& to);
  Started run_on(Tab& tab, const command::Scroll& input, const ReplyTo& to);
  Started run_on(Tab& tab, const command::Screenshot& screenshot, const ReplyTo& to);
  Started run_on(Tab& tab, const command::Switch& change, const ReplyTo& to);
  Started run_on(Tab& tab, const command::Close& close, const ReplyTo& to);
  Started run_on(Tab& tab, const command::Explain& explain, const ReplyTo& to);
  Started run_on(Tab& tab, const command::AnswerDialog& answer, const ReplyTo& to);

  std::unique_ptr<PendingReply> reply_now(Reply reply, const ReplyTo& to);

  Browser& browser_;
  DemoSites demo_sites_;
};

}  // namespace bulkhead
