// The functions of ES2023 and ES2024 that this engine lacks. Only this folder includes it.
//
// The engine makes each of the language's classes when it is first needed. Only then does that class get its
// additions, as small native functions. Their code, newer_built_ins.js, is compiled when one is first called.
#pragma once

#include "renderer-process/js/realm_data.h"

namespace bulkhead::js {

// The current realm has just made the global `id`, whose value is `constructor`.
void add_newer_built_ins(JS::HandleId id, const Value& constructor);

}  // namespace bulkhead::js
