// Reads what a person types as an address bar would. It looks at the file system; any thread.
//
//   example.com, localhost:8000/x    http://...
//   ./page.html, /tmp/x, ~/x         a local file, whether or not it exists
//   page.html, docs/x                a local file too: one that exists, or a name that is no host's
#pragma once

#include <filesystem>
#include <string_view>

#include "common/result.h"
#include "common/url/url.h"

namespace bulkhead {

// Relative paths start from `folder`, which is absolute. The URL is one that the browser can load.
Result<Url> parse_address(std::string_view typed, const std::filesystem::path& folder);

// `typed` is a path. A query or a fragment may follow it, unless a file has that whole name.
Result<Url> parse_file_address(std::string_view typed, const std::filesystem::path& folder);

// It names a .js, .mjs or .cjs file.
bool names_script(std::string_view path);

}  // namespace bulkhead
