// Passes what the zygote and the renderers write to their standard error on to the browser's, as plain text.
// So no renderer holds the user's terminal. They all share one socket, so a renderer costs the browser no
// descriptor for it. It belongs to the ui thread.
#pragma once

#include <memory>
#include <string>

#include "browser-process/terminal/output.h"
#include "common/unique_fd.h"

namespace bulkhead {

// It is not a pipe, which a renderer could open again through /proc in order to read other renderers' lines.
struct LogSocket {
  static Result<LogSocket> create();

  UniqueFd read_end;
  UniqueFd write_end;
};

class LogRelay {
 public:
  // `output` and the descriptor outlive it.
  LogRelay(UiThread& ui, Output& output, int read_end);
  // Passes on what is left, such as the last words of a renderer that has crashed.
  ~LogRelay();

 private:
  void wait_for_text();
  bool relay_some();

  UiThread& ui_;
  Output& output_;
  const int read_end_;
  std::string unfinished_line_;
  std::unique_ptr<ReadWatcher> watcher_;
  Lifetime lifetime_;
};

}  // namespace bulkhead
