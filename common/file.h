// Reading and writing whole files. These calls block; any thread.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "common/result.h"

namespace bulkhead {

// Reads to the end whatever size the file claims, so it suits /proc too.
Result<std::string> read_file(const std::filesystem::path& path);

// Creates or replaces the file.
Status write_file(const std::filesystem::path& path, std::string_view bytes);

Status write_all(int fd, std::string_view bytes);

}  // namespace bulkhead
