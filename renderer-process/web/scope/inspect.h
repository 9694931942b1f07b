// A value as readable text, for the console. The style is Node's, on one line.
#pragma once

#include <string>

#include "renderer-process/js/cell.h"

namespace bulkhead::web {

// A string is shown as it is, and in quotes when inside something else.
std::string inspect(const js::Value& value);

// A short name, such as "<button#send>" or "Worker". It runs no script.
std::string describe_cell(js::Cell& cell);

}  // namespace bulkhead::web
