// What this machine lets a process have. Any thread.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string_view>

#include "common/result.h"

namespace bulkhead {

// The lowest memory limit of a process's control groups and of their ancestors, in either version of cgroups.
// `membership` is the text of /proc/PID/cgroup.
std::optional<std::uint64_t> cgroup_memory_limit(std::string_view membership,
                                                 const std::filesystem::path& cgroup_root);

// Our control group's limit, if it has one that is lower than the RAM.
std::optional<std::uint64_t> own_memory_limit_bytes();

// The RAM, or our control group's limit if that is lower.
std::uint64_t usable_memory_bytes();

// Each renderer costs the browser a few descriptors, and the usual soft limit is only 1,024. Returns the new
// limit.
std::uint64_t raise_descriptor_limit();
std::uint64_t descriptor_limit();

// Running renderers send descriptors with their frames and large messages, and one that cannot be received
// ends its channel. So a new renderer or connection must leave this many.
inline constexpr int kReservedDescriptors = 24;

// Fails once only `wanted` are left.
Status check_spare_descriptors(int wanted = kReservedDescriptors);

}  // namespace bulkhead
