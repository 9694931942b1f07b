#include "browser-process/commands/command_runner.h"

#include <algorithm>

#include "browser-process/commands/cookie_commands.h"
#include "browser-process/commands/memory_commands.h"
#include "browser-process/commands/process_commands.h"
#include "browser-process/commands/tab_waits.h"
#include "browser-process/commands/view_commands.h"
#include "browser-process/views/views.h"
#include "common/trace.h"

namespace bulkhead {

using Started = Result<std::unique_ptr<PendingReply>>;

std::unique_ptr<PendingReply> CommandRunner::execute(const Command& command, const ReplyTo& to) {
  const trace::Span span("command", ipc::message_name(command));
  Started started = std::visit([&](const auto& alternative) { return run(alternative, to); }, command);
  return started ? std::move(*started) : reply_now(reply::Failure{started.error().message}, to);
}

void CommandRunner::begin(const Command& command) {
  std::ignore = execute(command, {[](const Reply& /*reply*/) {}});
}

bool CommandRunner::pause_cause_of_event() {
  RendererHost* cause = browser_.renderers().current_sender();
  if (cause != nullptr) cause->set_reading_paused(true);
  return cause != nullptr;
}

void CommandRunner::pause_events(TabId tab) {
  const Tab* found = browser_.tabs().find(tab);
  if (found == nullptr) return;
  for (const DocumentHost* document : found->frames().documents()) {
    document->renderer().set_reading_paused(true);
  }
}

void CommandRunner::resume_events() {
  for (const auto& renderer : browser_.renderers().renderers()) {
    renderer->set_reading_paused(false);
  }
}

std::unique_ptr<PendingReply> CommandRunner::reply_now(Reply reply, const ReplyTo& to) {
  auto pending = std::make_unique<PendingReply>(browser_, to.handler);
  pending->finish(std::move(reply));
  return pending;
}

Started CommandRunner::done_or_failed(const Status& outcome, const ReplyTo& to) {
  if (!outcome) return outcome.error();
  return reply_now(reply::Done{}, to);
}

Started CommandRunner::run(const command::Open& open, const ReplyTo& to) {
  Tab& tab = browser_.tabs().create(open.settings);
  if (open.is_script) {
    browser_.navigator().run_script(tab, open.url);
  } else {
    browser_.navigator().go_to(tab, open.url);
  }
  if (!open.waits_for_load) return reply_now(reply::Page{describe_tab(tab)}, to);
  return wait_for_load(browser_, tab.id(), to);
}

Started CommandRunner::run(const command::OverrideRequests& change, const ReplyTo& to) {
  if (const Status valid = check_overrides(change.overrides); !valid) return valid.error();
  browser_.network().override_requests(change.tab, change.overrides);
  return reply_now(reply::Done{}, to);
}

Started CommandRunner::run(const command::ListCookies& list, const ReplyTo& to) {
  return list_cookies(browser_, list, to.handler);
}

Started CommandRunner::run(const command::SetCookies& set, const ReplyTo& to) {
  return set_cookies(browser_, set, to.handler);
}

Started CommandRunner::run(const command::DeleteCookies& deletion, const ReplyTo& to) {
  browser_.network().delete_cookies(deletion.browser_context, deletion.filter);
  return reply_now(reply::Done{}, to);
}

Started CommandRunner::run(const command::DisposeBrowserContext& disposal, const ReplyTo& to) {
  if (!disposal.browser_context) return fail("the default browser context cannot be disposed");
  std::vector<TabId> tabs;
  for (const auto& [id, tab] : browser_.tabs().all()) {
    if (tab.settings().browser_context == disposal.browser_context) tabs.push_back(id);
  }
  for (const TabId id : tabs) {
    browser_.tabs().close(*browser_.tabs().find(id));
  }
  browser_.network().dispose_browser_context(disposal.browser_context);
  browser_.storage().dispose_browser_context(disposal.browser_context);
  return reply_now(reply::Done{}, to);
}

Started CommandRunner::run(const command::Kill& kill, const ReplyTo& to) {
  return kill_process(browser_, kill.pid, to.handler);
}

Started CommandRunner::run(const command::SetPolicy& change, const ReplyTo& to) {
  if (const Status changed = change_policy(browser_, change); !changed) return changed.error();
  return reply_now(current_policy(browser_), to);
}

Started CommandRunner::run(const command::ListDiscards& /*list*/, const ReplyTo& to) {
  return list_discards(browser_, to.handler);
}

Started CommandRunner::run(const command::ListTabs& /*list*/, const ReplyTo& to) {
  reply::Tabs listing;
  for (const auto& [id, tab] : browser_.tabs().all()) {
    listing.tabs.push_back(describe_tab(tab));
  }
  return reply_now(std::move(listing), to);
}

Started CommandRunner::run(const command::ListProcesses& list, const ReplyTo& to) {
  return list_processes(browser_, list, to.handler);
}

Started CommandRunner::run(const command::ListScenes& /*list*/, const ReplyTo& to) {
  const Result<BundledPages>& pages = demo_sites_.pages();
  if (!pages) return pages.error();
  return reply_now(reply::Scenes{pages->scenes}, to);
}

Started CommandRunner::run(const command::OpenScene& scene, const ReplyTo& to) {
  const Result<BundledPages>& pages = demo_sites_.pages();
  if (!pages) return pages.error();
  const auto found = std::ranges::find(pages->scenes, scene.name, &BundledPage::name);
  if (found == pages->scenes.end()) return fail("there is no scene \"{}\": `demo` lists them", scene.name);
  const Result<Url> url = demo_sites_.serve(*found);
  if (!url) return url.error();

  Tab& tab = browser_.tabs().create({});
  browser_.navigator().go_to(tab, *url);
  return wait_for_load(browser_, tab.id(), to, found->description);
}

template <typename TabCommand>
Started CommandRunner::run(const TabCommand& command, const ReplyTo& to) {
  Tab* tab = browser_.tabs().find(command.tab);
  if (tab == nullptr) return fail("there is no tab {}: `tabs` lists them", command.tab.value);
  return run_on(*tab, command, to);
}

Started CommandRunner::run_on(Tab& tab, const command::GoTo& go_to, const ReplyTo& to) {
  Frame* frame = go_to.frame ? tab.find_frame(go_to.frame) : &tab.main_frame();
  if (frame == nullptr) return fail("tab {} has no such frame", tab.id().value);
  if (frame->parent() == nullptr) {
    browser_.navigator().go_to(tab, go_to.url, go_to.referrer);
  } else {
    browser_.navigator().go_to(*frame, go_to.url, go_to.referrer);
  }
  return wait_for_load(browser_, tab.id(), to);
}

Started CommandRunner::run_on(Tab& tab, const command::Traverse& traverse, const ReplyTo& to) {
  if (const Status begun = browser_.navigator().traverse(tab, traverse.delta); !begun) return begun.error();
  return wait_for_load(browser_, tab.id(), to);
}

Started CommandRunner::run_on(Tab& tab, const command::AwaitLoad& /*await*/, const ReplyTo& to) {
  return wait_for_load(browser_, tab.id(), to);
}

Started CommandRunner::run_on(Tab& tab, const command::Stop& /*stop*/, const ReplyTo& to) {
  if (tab.main_frame().navigation() != nullptr) {
    tab.main_frame().cancel_navigation(fail("the user stopped it"));
    tab.report(event::Changed{});
  }
  return reply_now(reply::Done{}, to);
}

Started CommandRunner::run_on(Tab& tab, const command::Ask& ask, const ReplyTo& to) {
  if (std::holds_alternative<msg::WaitUntilIdle>(ask.question))
    return wait_until_idle(browser_, tab.id(), to);
  return wait_for_answer(browser_, tab.id(), ask.question, to);
}

Started CommandRunner::run_on(Tab& /*tab*/, const command::Click& input, const ReplyTo& to) {
  return click(browser_, input, to);
}

Started CommandRunner::run_on(Tab& /*tab*/, const command::SendInput& input, const ReplyTo& to) {
  return send_inputs(browser_, input, to);
}

Started CommandRunner::run_on(Tab& /*tab*/, const command::Scroll& input, const ReplyTo& to) {
  return scroll(browser_, input, to);
}

Started CommandRunner::run_on(Tab& /*tab*/, const command::Screenshot& screenshot, const ReplyTo& to) {
  return take_screenshot(browser_, screenshot, to);
}

Started CommandRunner::run_on(Tab& /*tab*/, const command::Capture& capture, const ReplyTo& to) {
  return capture_picture(browser_, capture, to);
}

Started CommandRunner::run_on(Tab& tab, const command::Resize& resize, const ReplyTo& to) {
  return done_or_failed(browser_.views().of(tab).resize(resize.viewport), to);
}

Started CommandRunner::run_on(Tab& tab, const command::Inspect& inspect, const ReplyTo& to) {
  const Frame* frame = tab.find_frame(inspect.frame);
  const DocumentHost* document = frame != nullptr ? frame->document() : nullptr;
  if (document == nullptr) return fail("the frame has no document");
  UserActivation::expect(*document);  // A DevTools client may run a script as if the user had clicked.
  document->renderer().send(msg::InspectorMessage{document->id(), inspect.order});
  return reply_now(reply::Done{}, to);
}

Started CommandRunner::run_on(Tab& tab, const command::Switch& /*change*/, const ReplyTo& to) {
  browser_.tabs().show(tab);
  return reply_now(reply::Done{}, to);
}

Started CommandRunner::run_on(Tab& tab, const command::Close& close, const ReplyTo& to) {
  const TabId id = tab.id();
  close.fires_before_unload ? browser_.tabs().request_close(tab) : browser_.tabs().close(tab);
  return wait_for_close(browser_, id, to);
}

Started CommandRunner::run_on(Tab& tab, const command::Freeze& /*freeze*/, const ReplyTo& to) {
  return done_or_failed(freeze_by_hand(tab), to);
}

Started CommandRunner::run_on(Tab& tab, const command::Discard& /*discard*/, const ReplyTo& to) {
  return done_or_failed(discard_by_hand(tab), to);
}

Started CommandRunner::run_on(Tab& tab, const command::Pin& pin, const ReplyTo& to) {
  tab.set_pinned(pin.on);
  return reply_now(reply::Done{}, to);
}

Started CommandRunner::run_on(Tab& tab, const command::MeasureMemory& measure, const ReplyTo& to) {
  return measure_memory(browser_, tab, measure.sheds, to.handler);
}

Started CommandRunner::run_on(Tab& tab, const command::Explain& explain, const ReplyTo& to) {
  tab.set_explained(explain.on);
  return reply_now(reply::Done{}, to);
}

Started CommandRunner::run_on(Tab& tab, const command::AnswerDialog& answer, const ReplyTo& to) {
  for (DocumentHost* document : tab.frames().documents()) {
    if (!document->dialog() || (answer.document && document->id() != answer.document)) continue;
    document->close_dialog({answer.accept, answer.text.value_or(document->dialog()->default_text)});
    return reply_now(reply::Done{}, to);
  }
  return fail("tab {} has no dialog open", tab.id().value);
}

}  // namespace bulkhead
