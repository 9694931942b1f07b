// The prompt, with libedit's line editing, history and completion.
//
// Lines are read on the input thread, which holds the screen except while it waits for a key. Then the output
// thread can print above the line that is being typed.
#pragma once

#include <histedit.h>

#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "browser-process/terminal/line_source.h"
#include "common/pipe.h"

namespace bulkhead {

class Prompt final : public LineSource {
 public:
  // The words that could come last in a line that begins with this text. It runs on the input thread.
  using Completer = std::function<std::vector<std::string>(std::string_view line)>;

  // Standard input and output are a terminal.
  Prompt(Completer completer, Pipe interruptions);

  InputLine read_line(int stop_fd) override;

  // Any thread.
  void print_above(const std::function<void()>& write);
  void discard_line();
  // For when the terminal has been resized, or used by another program while we were suspended.
  void redraw();

 private:
  enum class Key { typed, interrupted, ended };

  static Prompt& of(EditLine* editor);
  int read_character(wchar_t* character);
  Key wait_for_byte(char& byte);
  unsigned char complete();
  void erase_line();
  void remember(const std::string& line);

  const Completer completer_;
  const Pipe interruptions_;
  const std::unique_ptr<History, decltype(&history_end)> history_;
  const std::unique_ptr<EditLine, decltype(&el_end)> editor_;

  std::mutex screen_;  // It guards the editor, and all that follows.
  bool is_shown_ = false;
  int stop_fd_ = -1;
  Key last_key_ = Key::typed;
};

}  // namespace bulkhead
