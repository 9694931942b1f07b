// What `WebAssembly.compileStreaming` needs from the layers above:
// https://webassembly.github.io/spec/web-api/
#pragma once

#include "renderer-process/js/promise.h"

namespace bulkhead::js {

// Checks that `response` holds a module, and promises its bytes. The zygote sets it.
inline Promise (*read_web_assembly_response)(const Value& response) = nullptr;

}  // namespace bulkhead::js
