// What the window's buttons and shortcuts do. Values; any thread.
#pragma once

#include <optional>

#include "browser-process/window/platform.h"
#include "common/ids.h"

namespace bulkhead::window {

struct Action {
  enum class Kind {
    new_tab,
    close_tab,
    show_tab,
    show_nth_tab,  // From one. The ninth is the last.
    step_tab,
    traverse,  // Zero reloads.
    stop,
    edit_address,
    toggle_outlines,
    toggle_task_manager,
    accept_dialog,
    dismiss_dialog,
    wait_for_process,
    end_process,
    quit,
  };

  Kind kind;
  int number = 0;
  TabId tab;  // By default, the one in front.

  bool operator==(const Action&) const = default;
};

// Gives a key the names that a page expects.
msg::KeyInput name_key(const RawKey& raw);

// The browser keeps these for itself, so that they work whatever a page does.
std::optional<Action> shortcut_for(const msg::KeyInput& key);

}  // namespace bulkhead::window
