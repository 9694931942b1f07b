// The file half of the sandbox: https://docs.kernel.org/userspace-api/landlock.html
#pragma once

#include "common/result.h"

namespace bulkhead::sandbox {

inline constexpr const char* kFontFolders[] = {"/usr/share/fonts", "/usr/local/share/fonts"};

// Leaves fonts and time zones readable, and nothing else. It hides a file's contents, not its existence or
// size.
Status hide_files();

}  // namespace bulkhead::sandbox
