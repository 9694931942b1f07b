// Chromium as a TabbedBrowser, through the DevTools protocol.
#include <algorithm>
#include <thread>

#include "common/text.h"
#include "tools/experiments/process-limit/chromium_launch.h"
#include "tools/experiments/process-limit/devtools_pipe.h"
#include "tools/experiments/process-limit/workload.h"
#include "tools/experiments/runner/fresh_browser.h"

namespace bulkhead::experiments {
namespace {

namespace json = boost::json;

struct ChromiumTab {
  std::string url;
  std::string target;  // Its main frame has the same id.
  std::string session;
  std::set<std::string> finished_loaders;
  bool has_failed = false;
  bool has_crashed = false;
};

// A request that failed in some frame, whose tab may not be known yet.
struct FrameFailure {
  std::string frame;
  std::string url;
  std::string cause;
};

std::string describe_exception(const json::object& details) {
  const std::string description = text_of(object_of(details, "exception"), "description");
  return fmt::format("{} {}", text_of(details, "text"), description.substr(0, description.find('\n')));
}

class ChromiumBrowser final : public TabbedBrowser {
 public:
  explicit ChromiumBrowser(DevToolsPipe pipe) : pipe_(std::move(pipe)) {
    pipe_.on_event([this](const json::object& event) { on_event(event); });
  }

  pid_t pid() override { return pipe_.pid(); }

  // It is opened at its URL. A tab that started blank would keep that process, whatever the limit.
  Result<std::optional<int>> open(const std::string& url) override {
    const Result<json::object> created = pipe_.call("", "Target.createTarget", {{"url", url}});
    const Result<std::string> session = created ? attach(text_of(*created, "targetId")) : created.error();
    if (!session) return session.error();
    tabs_.push_back({.url = url, .target = text_of(*created, "targetId"), .session = *session});
    // Each of these also tells of what happened before we attached.
    for (const char* method : {"Page.enable", "Runtime.enable"}) {
      pipe_.send(*session, method);
    }
    pipe_.send(*session, "Page.setLifecycleEventsEnabled", {{"enabled", true}});
    if (const Status waited = wait_for_load(tabs_.back()); !waited) return waited.error();
    return tabs_.back().has_failed ? std::nullopt : std::optional(static_cast<int>(tabs_.size()) - 1);
  }

  Status show(int tab) override {
    const Result<json::object> shown =
        pipe_.call("", "Target.activateTarget", {{"targetId", tabs_[tab].target}});
    return shown ? Status() : shown.error();
  }

  Status wait_until_loaded(int /*tab*/) override { return {}; }  // It discards none.

  // The protocol does not say which process a target is in. But each renderer's main thread has one isolate.
  Result<Census> take_census() override {
    const Result<json::object> targets = pipe_.call("", "Target.getTargets");
    if (!targets) return targets.error();
    std::map<std::string, Census::Renderer> by_isolate;
    for (const json::object& target : objects_of(*targets, "targetInfos")) {
      const std::string type = text_of(target, "type");
      if (type == "page" || type == "iframe") add_target(text_of(target, "targetId"), by_isolate);
    }
    Census census;
    for (auto& [isolate, renderer] : by_isolate) {
      census.renderers.push_back(std::move(renderer));
    }
    return census;
  }

  Result<std::vector<double>> delays_beside(int busy_tab, const std::string& script,
                                            const std::vector<int>& others) override {
    const int busy = pipe_.send(tabs_[busy_tab].session, "Runtime.evaluate", {{"expression", script}});
    std::this_thread::sleep_for(kBusyHeadStart);
    std::map<int, int> questions;
    for (const int tab : others) {
      questions[tab] = pipe_.send(tabs_[tab].session, "Runtime.evaluate", {{"expression", "0"}});
      pipe_.read_what_is_there();
    }
    std::vector<double> delays;
    for (const auto& [tab, question] : questions) {
      const Result<DevToolsPipe::Response> response = pipe_.wait_for(question);
      if (!response) return response.error();
      if (response->result) delays.push_back(response->delay_ms);
      if (!response->result) note_failure(tabs_[tab], response->result.error().message);
    }
    const Result<DevToolsPipe::Response> ended = pipe_.wait_for(busy);
    return ended ? Result(delays) : ended.error();
  }

  Result<int> kill_renderer_of(int tab) override {
    const auto crashed_before = std::ranges::count_if(tabs_, &ChromiumTab::has_crashed);
    expects_crashes_ = true;
    pipe_.send(tabs_[tab].session, "Page.crash");
    const Result<bool> crashed = pipe_.read_until([&] { return tabs_[tab].has_crashed; });
    if (!crashed || !*crashed) return crashed ? fail("Chromium's renderer did not end") : crashed.error();
    // All of a process's tabs hear of its end in one task, so by this answer they all have.
    if (const auto settled = pipe_.call("", "Browser.getVersion"); !settled) return settled.error();
    return static_cast<int>(std::ranges::count_if(tabs_, &ChromiumTab::has_crashed) - crashed_before);
  }

  Status finish() override {
    for (const FrameFailure& failure : failures_) {
      const auto tab = std::ranges::find(tabs_, main_frame_of(failure.frame), &ChromiumTab::target);
      const bool is_known = tab != tabs_.end();
      // A page that did not load at all has an error already.
      if (is_known && tab->has_failed && failure.url == tab->url) continue;
      add_failed_request({is_known ? tab->url : "a popup", failure.url,
                          "in Chromium: " + shorten(failure.cause, kLongestPageError)});
    }
    return pipe_.close();
  }

  Status wait_until_started() {
    const Result<json::object> version = pipe_.call("", "Browser.getVersion");
    return version ? Status() : version.error();
  }

 private:
  Result<std::string> attach(const std::string& target) {
    const auto attached = pipe_.call("", "Target.attachToTarget", {{"targetId", target}, {"flatten", true}});
    if (!attached) return attached.error();
    std::string session = text_of(*attached, "sessionId");
    targets_by_session_[session] = target;
    pipe_.send(session, "Log.enable");  // It also tells of what happened before we attached.
    return session;
  }

  Result<std::string> session_for(const std::string& target) {
    for (const auto& [session, known] : targets_by_session_) {
      if (known == target) return session;
    }
    return attach(target);
  }

  std::string main_frame_of(std::string frame) const {
    for (auto parent = parents_.find(frame); parent != parents_.end(); parent = parents_.find(frame)) {
      frame = parent->second;
    }
    return frame;
  }

  void add_frames_in(const json::object& frame_tree, std::set<std::string>& sites) {
    const json::object& frame = object_of(frame_tree, "frame");
    add_site_of(text_of(frame, "url"), sites);
    if (frame.contains("parentId")) parents_[text_of(frame, "id")] = text_of(frame, "parentId");
    // A frame that got an error page logs nothing.
    if (frame.contains("unreachableUrl"))
      note_failed_request({text_of(frame, "id"), text_of(frame, "unreachableUrl"), "the frame did not load"});
    for (const json::object& child : objects_of(frame_tree, "childFrames")) {
      add_frames_in(child, sites);
    }
  }

  void note_failed_request(FrameFailure failure) {
    // It is the browser that asks for an icon, and not the page.
    if (!failure.url.ends_with("/favicon.ico")) failures_.push_back(std::move(failure));
  }

  // The blank document that a tab starts with has a load event too.
  Status wait_for_load(ChromiumTab& tab) {
    for (std::size_t seen = 0; !tab.has_failed; seen = tab.finished_loaders.size()) {
      const auto tree = pipe_.call(tab.session, "Page.getFrameTree");
      const json::object frame = tree ? object_of(object_of(*tree, "frameTree"), "frame") : json::object();
      const std::string url = text_of(frame, "url");
      const bool has_committed = !url.empty() && url != ":" && url != "about:blank";
      if (frame.contains("unreachableUrl")) note_failure(tab, "Chromium could not load it");
      if (has_committed && tab.finished_loaders.contains(text_of(frame, "loaderId"))) break;
      const Result<bool> changed =
          pipe_.read_until([&] { return tab.has_failed || tab.finished_loaders.size() > seen; });
      if (!changed) return changed.error();
      if (!*changed) note_failure(tab, "it did not load in time");
    }
    return {};
  }

  // A target that has gone, or cannot answer, is in no renderer.
  void add_target(const std::string& target, std::map<std::string, Census::Renderer>& by_isolate) {
    const auto tab = std::ranges::find(tabs_, target, &ChromiumTab::target);
    if (tab != tabs_.end() && tab->has_crashed) return;
    const Result<std::string> session = session_for(target);
    const Result<json::object> isolate =
        session ? pipe_.call(*session, "Runtime.getIsolateId") : session.error();
    const Result<json::object> tree = isolate ? pipe_.call(*session, "Page.getFrameTree") : isolate.error();
    if (!tree && tab != tabs_.end()) note_failure(*tab, tree.error().message);
    if (!tree) return;
    Census::Renderer& renderer = by_isolate[text_of(*isolate, "id")];
    add_frames_in(object_of(*tree, "frameTree"), renderer.sites);
    if (tab != tabs_.end() && !tab->has_failed)
      renderer.tabs.push_back(static_cast<int>(tab - tabs_.begin()));
  }

  void on_event(const json::object& event) {
    const std::string session = text_of(event, "sessionId");
    const std::string method = text_of(event, "method");
    const json::object& params = object_of(event, "params");
    if (method == "Log.entryAdded") {
      const json::object& entry = object_of(params, "entry");
      if (text_of(entry, "source") == "network" && text_of(entry, "level") == "error")
        note_failed_request({targets_by_session_[session], text_of(entry, "url"), text_of(entry, "text")});
    }
    const auto tab = std::ranges::find(tabs_, session, &ChromiumTab::session);
    if (tab == tabs_.end()) return;
    if (method == "Page.lifecycleEvent") {
      const bool is_load = text_of(params, "name") == "load" && text_of(params, "frameId") == tab->target;
      if (is_load) tab->finished_loaders.insert(text_of(params, "loaderId"));
    } else if (method == "Page.javascriptDialogOpening") {
      pipe_.send(tab->session, "Page.handleJavaScriptDialog", {{"accept", false}});
    } else if (method == "Runtime.exceptionThrown") {
      note_error(*tab, describe_exception(object_of(params, "exceptionDetails")));
    } else if (method == "Inspector.targetCrashed") {
      tab->has_crashed = true;
      if (!expects_crashes_) note_failure(*tab, "its tab is crashed");
    }
  }

  void note_error(const ChromiumTab& tab, std::string_view error) {
    add_page_error(fmt::format("{}: in Chromium: {}", tab.url, shorten(error, kLongestPageError)));
  }

  void note_failure(ChromiumTab& tab, std::string_view cause) {
    if (!std::exchange(tab.has_failed, true)) note_error(tab, cause);
  }

  DevToolsPipe pipe_;
  std::vector<ChromiumTab> tabs_;
  std::map<std::string, std::string> targets_by_session_;
  std::map<std::string, std::string> parents_;  // Of frames, by id. A target has the id of its top frame.
  std::vector<FrameFailure> failures_;
  bool expects_crashes_ = false;
};

}  // namespace

Result<std::unique_ptr<TabbedBrowser>> start_chromium(const Sweep& sweep, const Cell& cell) {
  const Result<std::vector<std::string>> argv = chromium_command(sweep, cell);
  Result<DevToolsPipe> pipe = argv ? DevToolsPipe::start(*argv, page_timeout(sweep)) : argv.error();
  if (!pipe) return pipe.error();
  auto browser = std::make_unique<ChromiumBrowser>(std::move(*pipe));
  if (const Status started = browser->wait_until_started(); !started) return started.error();
  return std::unique_ptr<TabbedBrowser>(std::move(browser));
}

}  // namespace bulkhead::experiments
