// The file half of the sandbox: https://docs.kernel.org/userspace-api/landlock.html
#pragma once

#include <string>
#include <vector>

#include "common/result.h"
#include "common/unique_fd.h"

namespace bulkhead::sandbox {

// Rules that leave these fonts and the time zones readable, and nothing else. They hide a file's contents,
// not its existence or size.
Result<UniqueFd> make_file_rules(const std::vector<std::string>& font_files);

Status apply_file_rules(const UniqueFd& rules);

}  // namespace bulkhead::sandbox
