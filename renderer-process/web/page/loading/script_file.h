// The main script of `bulkhead run script.js`.
#pragma once

#include <functional>

#include "renderer-process/web/services/network/network_scope.h"

namespace bulkhead::web {

// Reads the navigation's body and runs it, as a module if its name ends in .mjs. Then, in the same task,
// calls `on_finished`, with an error if the file could not be read.
void run_script_file(NetworkScope& scope, std::function<void(std::optional<Error>)> on_finished);

}  // namespace bulkhead::web
