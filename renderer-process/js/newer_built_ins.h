// The functions of ES2023 to ES2025 that the engine lacks, and a few that pages expect of Chromium's. Only
// this folder includes it.
//
// The engine makes each of the language's classes when it is first needed. Only then does that class get its
// additions, as small native functions. Their code, in the scripts beside this file, is compiled when one is
// first called.
#pragma once

#include "renderer-process/js/realm_data.h"

namespace bulkhead::js {

// For the classes that a new realm has from the start.
void add_first_built_ins();

// The current realm has just made the global `id`, whose value is `constructor`.
void add_newer_built_ins(JS::HandleId id, const Value& constructor);

}  // namespace bulkhead::js
