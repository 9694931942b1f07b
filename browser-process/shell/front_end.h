// What the shell and `run` have in common: they drive the browser, print, and say when the program is done.
// It belongs to the ui thread.
#pragma once

#include <functional>

#include "browser-process/commands/command_runner.h"
#include "browser-process/shell/options.h"
#include "browser-process/terminal/output.h"

namespace bulkhead {

namespace window {
class BrowserWindow;
class NativeWindow;
}  // namespace window

struct FrontEndContext {
  UiThread& ui;
  CommandRunner& commands;
  Output& output;
  const Options& options;
  std::function<void(Outcome)> exit;
  window::NativeWindow* window = nullptr;  // If one is open.
};

class FrontEnd {
 public:
  explicit FrontEnd(FrontEndContext context) : context_(std::move(context)) {}
  virtual ~FrontEnd() = default;

  virtual void start() = 0;

  // Ctrl-C. False if it should end the program.
  virtual bool on_interrupt() { return false; }

 protected:
  const FrontEndContext& context() const { return context_; }

  // Shows the tabs in the window, if one is open. Closing it ends the program.
  void fill_window();

  // Prints for a tab. If the output cannot keep up, that tab waits: no line is lost, and none piles up.
  void print_for(TabId tab, Stream stream, std::string_view text);

  // One line on standard error.
  void complain(std::string_view message) const;
  void exit_with(Outcome outcome, const Error& error) const;

 private:
  FrontEndContext context_;
  std::shared_ptr<window::BrowserWindow> window_;
  bool resume_is_scheduled_ = false;
};

}  // namespace bulkhead
