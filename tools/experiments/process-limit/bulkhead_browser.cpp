// Bulkhead as a TabbedBrowser, through its shell.
#include <algorithm>
#include <thread>

#include "common/text.h"
#include "tools/experiments/process-limit/browser_log.h"
#include "tools/experiments/process-limit/policy.h"
#include "tools/experiments/process-limit/tabbed_browser.h"
#include "tools/experiments/process-limit/workload.h"
#include "tools/experiments/runner/fresh_browser.h"

namespace bulkhead::experiments {
namespace {

// A page that asks more than this while it loads is taken not to load.
constexpr int kMostDialogs = 10;

std::string wait_for_load_command(int tab) {
  return fmt::format("wait {} document.readyState === 'complete'", tab);
}

void add_to_census(Census& census, const boost::json::object& process) {
  Census::Renderer renderer;
  const auto frames = objects_of(process, "frames");
  for (const boost::json::object& frame : frames) {
    if (flag_of(frame, "main")) renderer.tabs.push_back(integer_of(frame, "tab"));
    add_site_of(text_of(frame, "url"), renderer.sites);
    const std::string rule = text_of(frame, "rule");
    if (rule == "shared-at-limit" || rule == "mixed-at-limit") ++*census.shared_at_limit;
  }
  // A page that failed has an error page in its place, which is not its site's content.
  if (text_of(process, "site") == "error-page") renderer.sites.clear();
  if (!frames.empty()) census.renderers.push_back(std::move(renderer));
}

class BulkheadBrowser final : public TabbedBrowser {
 public:
  BulkheadBrowser(BrowserLog log, FreshBrowser browser)
      : log_(std::move(log)), browser_(std::move(browser)) {}

  pid_t pid() override { return browser_.pid(); }

  Result<std::optional<int>> open(const std::string& url) override {
    if (Status sent = shell().send("open " + url); !sent) return sent.error();
    Result<boost::json::object> reply = shell().next_reply();
    if (!reply) return reply.error();
    const int tab = integer_of(*reply, "tab");
    urls_[tab] = url;
    const Result<bool> loaded = see_load_through(tab, *reply);
    if (!loaded) return loaded.error();
    return *loaded ? std::optional(tab) : std::nullopt;
  }

  Status show(int tab) override {
    // If its page has closed it, the wait that follows says so.
    const Result<boost::json::object> reply = exchange(fmt::format("switch {}", tab));
    return reply ? Status() : reply.error();
  }

  Status wait_until_loaded(int tab) override {
    const Result<boost::json::object> reply = exchange(wait_for_load_command(tab));
    const Result<bool> loaded = reply ? see_load_through(tab, *reply) : reply.error();
    return loaded ? Status() : loaded.error();
  }

  Result<Census> take_census() override {
    const Result<boost::json::object> processes = shell().ask("ps");
    const Result<boost::json::object> tabs = processes ? shell().ask("tabs") : processes.error();
    if (!tabs) return tabs.error();
    Census census{.shared_at_limit = 0};
    for (const boost::json::object& process : objects_of(*processes, "processes")) {
      add_to_census(census, process);
    }
    for (const boost::json::object& tab : objects_of(*tabs, "tabs")) {
      const std::string state = text_of(tab, "state");
      if (state == "discarded") ++census.discarded;
      // A tab that was lost would pass for a saving.
      if (state == "crashed" || state == "hung") note_failure(integer_of(tab, "tab"), "its tab is " + state);
    }
    // The questions that follow should go only to pages that can answer.
    for (Census::Renderer& renderer : census.renderers) {
      std::erase_if(renderer.tabs, [this](int tab) { return failed_.contains(tab); });
    }
    return census;
  }

  Status lift_memory_budget() override {
    const Result<boost::json::object> policy = shell().ask("policy --memory-budget=none");
    return policy ? Status() : policy.error();
  }

  Result<std::vector<double>> delays_beside(int busy_tab, const std::string& script,
                                            const std::vector<int>& others) override {
    TimedCommands commands(browser_);
    Status status = commands.send(fmt::format("eval {} {}", busy_tab, script));
    std::this_thread::sleep_for(kBusyHeadStart);
    for (const int tab : others) {
      if (status) status = commands.send(fmt::format("eval {} 0", tab));
    }
    if (status) status = commands.collect_all();
    if (!status) return status.error();

    std::vector<double> delays;
    for (std::size_t index = 0; index < commands.answers().size(); ++index) {
      const TimedCommands::Answer& answer = *commands.answers()[index];
      if (!answer.reply)
        note_failure(index == 0 ? busy_tab : others[index - 1], answer.reply.error().message);
      if (answer.reply && index > 0) delays.push_back(answer.delay_ms);
    }
    return delays;
  }

  Result<int> kill_renderer_of(int tab) override {
    const Result<boost::json::object> before = shell().ask("tabs");
    if (!before) return before.error();
    for (const boost::json::object& listed : objects_of(*before, "tabs")) {
      if (integer_of(listed, "tab") != tab) continue;
      const auto killed = shell().ask(fmt::format("kill {}", integer_of(listed, "pid")));
      if (!killed) return killed.error();
    }
    const Result<boost::json::object> after = shell().ask("tabs");
    if (!after) return after.error();
    return count_crashed(*after) - count_crashed(*before);
  }

  Status finish() override {
    if (const Result<ExitStatus> ended = shell().finish(); !ended) return ended.error();
    const Result<std::vector<LoggedFailure>> failures = log_.failed_requests();
    if (!failures) return failures.error();
    for (const LoggedFailure& failure : *failures) {
      // A page that did not load at all has an error already.
      if (failed_.contains(failure.tab) && failure.url == page_of(failure.tab)) continue;
      add_failed_request({page_of(failure.tab), failure.url, shorten(failure.cause, kLongestPageError)});
    }
    for (const boost::json::object& event : shell().events()) {
      note_event(event);
    }
    return {};
  }

 private:
  static int count_crashed(const boost::json::object& listing) {
    const auto has_crashed = [](const boost::json::object& tab) {
      return text_of(tab, "state") == "crashed";
    };
    return static_cast<int>(std::ranges::count_if(objects_of(listing, "tabs"), has_crashed));
  }

  std::string page_of(int tab) const { return urls_.contains(tab) ? urls_.at(tab) : "a popup"; }

  void note_event(const boost::json::object& event) {
    const std::string page = page_of(integer_of(event, "tab"));
    if (text_of(event, "event") == "http-error") return;  // The log has it.
    if (text_of(event, "kind") == "script-failed-to-load")
      return note_failed_script(page, text_of(event, "text"));
    if (const std::optional<std::string> error = page_error_in(event))
      add_page_error(fmt::format("{}: {}", page, *error));
  }

  // `text` is "cannot load the script URL: CAUSE". The log lacks a script that the renderer itself refused.
  void note_failed_script(const std::string& page, std::string_view text) {
    const std::string_view opening = text.substr(0, text.find(": "));
    const std::string url(opening.substr(opening.rfind(' ') + 1));
    const auto is_logged = [&](const FailedRequest& request) {
      // The log cuts a long URL short, and leaves out its fragment.
      return request.page == page && request.url != page && url.starts_with(request.url);
    };
    if (std::ranges::any_of(failed_requests(), is_logged)) return;
    add_failed_request(
        {page, url, shorten(text.substr(std::min(opening.size() + 2, text.size())), kLongestPageError)});
  }

  ShellClient& shell() { return browser_.shell(); }

  // Unlike ask(), it gives back a reply that is not "ok".
  Result<boost::json::object> exchange(std::string_view command) {
    const Status sent = shell().send(command);
    return sent ? shell().next_reply() : sent.error();
  }

  // Dismisses any dialogs that hold up the load to which `reply` belongs. False if the page did not load.
  Result<bool> see_load_through(int tab, boost::json::object reply) {
    for (int dialogs = 0; reply.contains("dialog") && dialogs < kMostDialogs; ++dialogs) {
      Result<boost::json::object> next = exchange(fmt::format("dialog {} dismiss", tab));
      if (next) next = exchange(wait_for_load_command(tab));
      if (!next) return next.error();
      reply = std::move(*next);
    }
    if (!flag_of(reply, "ok")) note_failure(tab, text_of(reply, "error"));
    return flag_of(reply, "ok");
  }

  void note_failure(int tab, const std::string& cause) {
    if (!failed_.insert(tab).second) return;
    add_page_error(fmt::format("{}: {}", page_of(tab), cause));
  }

  BrowserLog log_;
  FreshBrowser browser_;
  std::map<int, std::string> urls_;
  std::set<int> failed_;
};

}  // namespace

Result<std::unique_ptr<TabbedBrowser>> start_bulkhead(const Sweep& sweep, const Cell& cell) {
  Sweep logged = sweep;
  Result<BrowserLog> log = BrowserLog::create(logged.browser_options);
  if (!log) return log.error();
  Result<FreshBrowser> browser = FreshBrowser::start(logged, switches_for(cell), log->fd());
  if (!browser) return browser.error();
  return std::unique_ptr<TabbedBrowser>(
      std::make_unique<BulkheadBrowser>(std::move(*log), std::move(*browser)));
}

}  // namespace bulkhead::experiments
