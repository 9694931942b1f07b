// A pipe joins the two ports of a MessageChannel once they are in different renderers. This table records
// those renderers, and lets no other use the pipe. It belongs to the ui thread.
#pragma once

#include <map>
#include <vector>

#include "ipc/messages/page.h"

namespace bulkhead {

class RendererHost;

class PipeTable {
 public:
  // Far above what pages use. Ports that a renderer sends beyond this arrive closed.
  static constexpr std::size_t kMostPipesPerRenderer = 65536;

  // Delivers a script's message, and records a pipe for each port that it transfers. If the message has to be
  // dropped, those pipes are closed.
  void relay(RendererHost& from, RendererHost& to, msg::ToRenderer delivery,
             const msg::ScriptMessage& message);
  static void drop(RendererHost& from, const msg::ScriptMessage& message);

  void on_message(RendererHost& from, const msg::PipeMessage& message);
  void on_message(RendererHost& from, msg::ClosePipe message);
  void close_all_of(const RendererHost& renderer);

 private:
  struct Ends {
    RendererHost* maker;
    RendererHost* receiver;
  };

  // The renderer at the other end. Null if the pipe has closed. If `from` is at neither end, it is killed.
  RendererHost* peer_of(RendererHost& from, PipeId pipe);
  void erase(PipeId pipe);

  std::map<PipeId, Ends> pipes_;
  std::map<const RendererHost*, std::size_t> made_by_;
};

}  // namespace bulkhead
