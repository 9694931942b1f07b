// A pipe joins the two ports of a MessageChannel once they are in different renderers. This table records
// those renderers, and lets no other use the pipe. When a port is passed on, it joins the old pipe to the new
// one, so that the renderer in the middle drops out. It belongs to the ui thread.
#pragma once

#include <cstdint>
#include <map>

#include "ipc/messages/page.h"

namespace bulkhead {

class RendererHost;

class PipeTable {
 public:
  // Far above what pages use. Ports that a renderer sends beyond this arrive closed.
  static constexpr std::size_t kMostPipesPerRenderer = 65536;

  // Delivers a script's message, and records a pipe for each port that it transfers. If the message has to be
  // dropped, those pipes are closed, and the result is false.
  bool relay(RendererHost& from, RendererHost& to, msg::ToRenderer delivery,
             const msg::ScriptMessage& message);
  static void drop(RendererHost& from, const msg::ScriptMessage& message);

  void on_message(RendererHost& from, const msg::PipeMessage& message);
  void on_message(RendererHost& from, msg::ClosePipe message);
  void on_message(RendererHost& from, const msg::JoinPipes& message);
  void close_all_of(RendererHost& renderer);

 private:
  // One end of a pipe. After a join, the two ends know the pipe by different ids.
  struct End {
    PipeId pipe;
    RendererHost* renderer = nullptr;

    auto operator<=>(const End&) const = default;
  };

  struct Route {
    End peer;
    std::uint64_t messages_delivered = 0;  // To this end.
    PipeId forwards_to;                    // The renderer's other pipe, once it has asked to join the two.
  };

  // Null if the pipe has closed. If it is a pipe of other renderers, the renderer of `end` is killed.
  const Route* route_from(End end);
  void add(End end, End peer);
  void erase(End end);
  void close(End end);
  void join(End first, End second);

  std::map<End, Route> routes_;
  std::map<RendererId, std::size_t> ends_minted_by_;
};

}  // namespace bulkhead
