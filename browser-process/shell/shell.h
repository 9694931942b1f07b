// The shell: it reads a command, waits for its reply, prints it, and reads the next. Events are printed as
// they come. It belongs to the ui thread.
#pragma once

#include <deque>
#include <memory>
#include <optional>

#include "browser-process/shell/front_end.h"
#include "browser-process/shell/shell_line.h"
#include "browser-process/terminal/input_thread.h"

namespace bulkhead {

class Prompt;

class Shell final : public FrontEnd {
 public:
  Shell(FrontEndContext context, const ShellArguments& options)
      : FrontEnd(std::move(context)), options_(options) {}
  ~Shell() override;

  void start() override;
  bool on_interrupt() override;

 private:
  Status queue_startup_commands();
  Status open_input();
  Status open_prompt();

  void take_next_command();
  void on_line(const InputLine& line);
  void execute(const Command& command);
  void on_reply(const Reply& reply);

  void print_reply(const Reply& reply);
  void print_help(const shell::Help& help);
  void print_event(const TabEvent& event);
  void print(std::string_view text) { context().output.write(Stream::out, text); }

  const ShellArguments& options_;
  std::deque<Command> startup_commands_;  // What the command line asks for.
  bool is_starting_up_ = true;
  std::unique_ptr<PendingReply> pending_;
  Subscription events_;
  std::shared_ptr<Prompt> prompt_;  // Null unless a person is typing.
  std::optional<SignalWatcher> terminal_signals_;
  std::optional<InputThread> input_;
};

}  // namespace bulkhead
