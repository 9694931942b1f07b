// The keywords of an <iframe>'s `sandbox` attribute, and of a policy's sandbox directive. Any thread.
#pragma once

#include <string_view>

#include "ipc/messages/frames.h"

namespace bulkhead {

// https://html.spec.whatwg.org/multipage/browsers.html#parse-a-sandboxing-directive
msg::SandboxFlags parse_sandbox_keywords(std::string_view text);

bool is_sandbox_keyword(std::string_view token);

}  // namespace bulkhead
