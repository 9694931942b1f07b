// The part of the page conversation (page.h) that carries scripts' messages between processes. The browser
// says who sent each one, decides who may get it, and never looks inside.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "common/ids.h"
#include "common/url/origin.h"

namespace bulkhead::msg {

// A renderer refuses to send more than these in one message.
inline constexpr std::size_t kLargestScriptMessage = std::size_t{48} << 20;
inline constexpr std::size_t kMostPortsPerMessage = 1024;

// A port that leaves its process becomes a pipe, which the sender mints. The browser records that a pipe
// joins the sender and the receiver. If it drops the message, it closes the pipes.
struct ScriptMessage {
  std::string bytes;
  std::vector<PipeId> pipes;
};

// Renderer to browser.

// To a frame of the same group. It is dropped unless that frame's document has `target_origin`, if one is
// given.
struct PostMessage {
  DocumentId document;
  FrameId target;
  std::optional<Origin> target_origin;
  ScriptMessage message;
};

// To every other document, in any process, with the same origin and top-level site. It has no pipes.
struct Broadcast {
  DocumentId document;
  std::string channel;
  std::string bytes;
};

// The sender has passed on both ports of a pair, and does nothing but forward messages between these two
// pipes. The browser joins their far ends, and answers with a ClosePipe for each. It cannot while a message
// is on its way to the sender, as later ones would overtake it. The sender asks again when it has forwarded
// that message.
struct JoinPipes {
  struct End {
    PipeId pipe;
    std::uint64_t messages_received = 0;
  };

  End first;
  End second;
};

// Browser to renderer.

struct DeliverMessage {
  DocumentId document;
  FrameId source;
  Origin source_origin;
  ScriptMessage message;
};

struct DeliverBroadcast {
  DocumentId document;
  std::string channel;
  std::string bytes;
};

// Both ways: the browser passes these on to the pipe's other end, and closes the pipes of a renderer that has
// gone.

struct PipeMessage {
  PipeId pipe;
  ScriptMessage message;
};

struct ClosePipe {
  PipeId pipe;
};

}  // namespace bulkhead::msg
