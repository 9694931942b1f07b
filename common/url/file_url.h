// Conversions between local paths and file: URLs. Any thread.
#pragma once

#include <filesystem>

#include "common/result.h"
#include "common/url/url.h"

namespace bulkhead {

// `path` is absolute. Any byte may be in it: `?`, `#` and `%` stay part of the name.
Result<Url> file_url_from_path(const std::filesystem::path& path);

// Fails for a file on another host, and for a name with an encoded slash or NUL.
Result<std::filesystem::path> path_from_file_url(const Url& url);

}  // namespace bulkhead
