// Most of SpiderMonkey's built-ins are written in JavaScript, and compiling them is a quarter of a browser's
// start. So the build compiles them once, into a file beside the programs.
#pragma once

#include <filesystem>

#include "common/result.h"

namespace bulkhead::js {

// Gives this thread's new context its built-ins. They are compiled afresh if the file is missing, or is for
// another build of the engine. False if there is no memory.
bool load_built_ins();

// For the build. It starts the engine, so it is all that its process may do with it.
Status write_engine_cache(const std::filesystem::path& file);

}  // namespace bulkhead::js
