// The editing commands by name, and the events around them. Both the keys and execCommand() come here.
// https://w3c.github.io/editing/docs/execCommand/ and https://w3c.github.io/input-events/
#pragma once

#include "renderer-process/web/leaves/editing/caret_movement.h"
#include "renderer-process/web/leaves/editing/edit.h"

namespace bulkhead::web::editing {

struct Command {
  enum class Kind {
    typing,      // Several in a row are undone together.
    plain_text,  // It and typing also work where only plain text is allowed.
    rich_text,
    other  // It changes no content by itself, so it needs no editing host.
  };

  // Any case will do. Null if there is no such command.
  static const Command* named(std::string_view name);

  bool is_enabled(Window& window) const;
  bool state(Window& window) const;
  std::string value(Window& window) const;

  // Only the user's commands are announced by `beforeinput`, which can cancel them.
  bool run_for_script(Window& window, const std::string& argument) const;
  bool run_for_user(Window& window, const std::string& argument = {}) const;

  std::string_view name;
  Kind kind;
  const char* input_type;
  bool (*edit)(Edit& edit, const Command& command, const std::string& argument) = nullptr;
  std::optional<Movement> deletion = std::nullopt;
};

// The field of an InputEvent that getTargetRanges() reads: a StaticRange, if it has one.
inline constexpr std::string_view kTargetRangeField = "targetRange";

}  // namespace bulkhead::web::editing
