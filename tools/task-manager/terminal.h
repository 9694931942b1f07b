// The terminal, through ncurses, which no other file includes. There is one at a time, on the main thread.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "common/result.h"
#include "tools/task-manager/view/screen.h"

namespace bulkhead::task_manager {

class Terminal {
 public:
  // Takes over the screen, and gives it back when destroyed. NO_COLOR leaves only bold, faint and reverse.
  static Result<std::unique_ptr<Terminal>> open();
  ~Terminal();

  int width() const;
  int height() const;
  void show(const Screen& screen) const;

  // The next key that is waiting, named as in the DOM. A resize, or a key with no use here, has an empty
  // name.
  std::optional<std::string> take_key() const;

 private:
  bool has_colour_ = false;
  bool is_utf8_ = false;
};

}  // namespace bulkhead::task_manager
