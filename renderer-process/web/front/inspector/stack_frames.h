// Script stacks as DevTools clients expect them, innermost first. For the main thread.
#pragma once

#include <string>
#include <vector>

#include "ipc/messages/inspector.h"
#include "renderer-process/js/exception.h"

namespace bulkhead::web {

std::vector<msg::StackFrame> running_frames();

// Where an Error was made. Empty for any other value.
std::vector<msg::StackFrame> frames_of_error(const js::Value& error);

// The same, or else just `place`.
std::vector<msg::StackFrame> frames_of_throw(const js::Value& thrown, const js::ErrorReport& place);

// In V8's form, which clients take apart: a line feed and "    at f (url:1:2)" for each.
std::string stack_as_text(const std::vector<msg::StackFrame>& frames);

}  // namespace bulkhead::web
