// Reads the lists of pages that users bring. Any thread.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "common/result.h"

namespace bulkhead::experiments {

// The first `most` URLs of a list that has one on each line: a URL, a bare host, or a row of a table such as
// `rank,domain`, whose headings may have a title above them. The error names the first line that has none.
Result<std::vector<std::string>> parse_url_list(std::string_view bytes, std::size_t most);
Result<std::vector<std::string>> read_url_list(const std::filesystem::path& file, std::size_t most);

// The paths, as in a URL, of the first `most` HTML files in and below a folder.
Result<std::vector<std::string>> list_pages(const std::filesystem::path& folder, std::size_t most);

}  // namespace bulkhead::experiments
