// The conversation between the browser's ui thread and the zygote.
//
// The browser starts `bulkhead-renderer` with the second endpoint of a channel on the two descriptors
// below, standard input and output on /dev/null, and standard error on a socket that the browser relays. The
// zygote answers each ForkRenderer in order, and exits when the channel closes.
#pragma once

#include <boost/describe/enum.hpp>

#include <cstdint>
#include <string>
#include <variant>

#include "common/ids.h"
#include "common/log.h"
#include "common/unique_fd.h"
#include "ipc/endpoint.h"

namespace bulkhead::msg {

inline constexpr int kZygoteMemoryFd = 3;
inline constexpr int kZygoteSocketFd = 4;

// Whose event loop a renderer runs; docs/event-loops.md compares them.
BOOST_DEFINE_ENUM_CLASS(LoopProfile, html, classic, node, wsh)

BOOST_DEFINE_ENUM_CLASS(SandboxLevel, none, seccomp, seccomp_and_landlock)

struct RendererOptions {
  bool sandbox = true;
  bool throttle_hidden_timers = true;
  LoopProfile loop = LoopProfile::html;
  log::Level log_level = log::Level::warn;
};

// Browser to zygote.

struct ForkRenderer {
  RendererId renderer;
  RendererOptions options;
  ipc::Endpoint page;     // To ui: page.h.
  ipc::Endpoint network;  // To network: network.h.
  UniqueFd status;        // Shared memory that holds a RendererStatus.
  UniqueFd trace;         // Shared memory of trace::kBufferBytes, or none if tracing is off.
};

using ToZygote = std::variant<ForkRenderer>;

// Zygote to browser.

// The renderer is a child of the browser thread that started the zygote, and dies with that thread.
struct RendererForked {
  RendererId renderer;
  std::int32_t pid = 0;
};

struct ForkFailed {
  RendererId renderer;
  std::string cause;
};

using FromZygote = std::variant<RendererForked, ForkFailed>;

}  // namespace bulkhead::msg
