// A response, as the source of a script.
#pragma once

#include <string>

#include "renderer-process/js/script.h"
#include "renderer-process/web/services/network/network_client.h"

namespace bulkhead::web {

enum class TypeCheck {
  lenient,  // A <script>: only images, audio, video and CSV are refused.
  strict,   // A module or a worker: it must be served as JavaScript.
};

// `encoding` applies if the response declares none.
Result<js::Source> classic_source(const Response& response, TypeCheck check,
                                  const std::string& encoding = "UTF-8");
Result<js::Source> module_source(const Response& response);

}  // namespace bulkhead::web
