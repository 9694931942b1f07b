// `bulkhead run`: loads one page or script, prints its console until it is done, and gives the exit status.
// It belongs to the ui thread.
#pragma once

#include <memory>
#include <optional>

#include "browser-process/shell/front_end.h"
#include "browser-process/shell/run_target.h"
#include "common/io_timer.h"

namespace bulkhead {

class Run final : public FrontEnd {
 public:
  Run(FrontEndContext context, const RunArguments& options)
      : FrontEnd(std::move(context)), options_(options), deadline_(this->context().ui.io()) {}

  void start() override;

 private:
  void wait_until_done();
  void on_event(const TabEvent& event);
  void on_popup_event(const TabEvent& event);
  void on_console(const event::Console& line);
  void on_problem(const event::Problem& problem);
  void on_committed(const event::Committed& committed);
  void on_download(const event::Download& download);

  void time_out();
  void list_pending_work(const TabInfo& tab);
  void give_up(const std::string& cause);
  void finish(Outcome outcome);
  void dump_dom(Outcome outcome);
  void save_screenshot_and_exit(Outcome outcome);
  void stop_listening();

  // One command is pending at a time: this cancels the one before.
  void execute(const Command& command, ReplyHandler handler, std::optional<Duration> timeout = std::nullopt);
  void print_line(Stream stream, const std::string& text);
  msg::LoopProfile loop() const { return context().options.browser.processes.renderer.loop; }

  const RunArguments& options_;
  RunTarget target_;
  TabId tab_;
  bool has_erred_ = false;  // It runs on, but it will end with a failure.
  bool has_committed_ = false;
  bool target_is_download_ = false;
  std::size_t running_downloads_ = 0;
  bool awaits_only_downloads_ = false;
  IoTimer deadline_;
  Subscription events_;
  std::unique_ptr<PendingReply> pending_;
};

}  // namespace bulkhead
