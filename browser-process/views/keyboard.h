// The keys of a US keyboard, under the names that pages see: https://w3c.github.io/uievents-code/
// Values; any thread.
#pragma once

#include <string_view>
#include <vector>

#include "common/result.h"
#include "ipc/messages/input.h"

namespace bulkhead {

// The going down of the key with this USB usage number. Its `key` is "Unidentified" if there is none.
msg::KeyInput key_with_usage(int usage, msg::Modifiers modifiers);

// The downs and ups of a key such as "Enter", "a", "PageDown" or "Control+Shift+Tab".
Result<std::vector<msg::Input>> press_key(std::string_view name);

// A down and an up for each character of UTF-8 text.
std::vector<msg::Input> type_text(std::string_view text);

}  // namespace bulkhead
