// How many renderers this machine allows. Any thread.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string_view>

namespace bulkhead {

// Chromium's rule: half of the memory, at 85 MiB a renderer, and at least 3.
std::size_t process_limit_for_memory(std::uint64_t bytes);

// The lowest memory limit of a process's control groups and of their ancestors, in either version of cgroups.
// `membership` is the text of /proc/PID/cgroup.
std::optional<std::uint64_t> cgroup_memory_limit(std::string_view membership,
                                                 const std::filesystem::path& cgroup_root);

// For the RAM, or for the control group's limit if that is lower.
std::size_t default_process_limit();

// Each renderer costs the browser a few descriptors, and the usual soft limit is only 1,024.
void raise_descriptor_limit();

}  // namespace bulkhead
