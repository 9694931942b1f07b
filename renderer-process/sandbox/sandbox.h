// Takes away a renderer's power to reach anything but its channels. docs/security.md lists what is left.
// It needs no privileges and no user namespaces.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "common/result.h"
#include "ipc/messages/zygote.h"
#include "renderer-process/sandbox/system_call_filter.h"

namespace bulkhead::sandbox {

// A renderer's heaps, stacks and buffers together. Past it, allocations fail.
inline constexpr std::size_t kMemoryLimitBytes = std::size_t{2} << 30;

// One region of shared memory. It is what the frame buffer of the largest surface takes.
inline constexpr std::size_t kLargestRegionBytes = std::size_t{512} << 20;

// The zygote constructs it, so that the rules and filters are made once and not in every renderer.
class Sandbox {
 public:
  explicit Sandbox(std::vector<std::string> font_files);

  // It cannot be undone. Call it while the process has one thread: earlier threads would escape.
  Result<msg::SandboxLevel> enter();

 private:
  std::vector<std::string> font_files_;
  Result<UniqueFd> file_rules_;
  Result<SystemCallFilter> with_landlock_ = SystemCallFilter::compile(FileAccess::read_only);
  Result<SystemCallFilter> without_landlock_ = SystemCallFilter::compile(FileAccess::trapped);
};

// This applies under --no-sandbox too.
Status limit_memory();

}  // namespace bulkhead::sandbox
