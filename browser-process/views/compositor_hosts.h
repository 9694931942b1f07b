// The browser's ends of the channels to compositors. A renderer gets one when it first has something to show,
// and keeps it. They belong to the ui thread.
#pragma once

#include <functional>
#include <map>

#include "browser-process/process/renderer_pool.h"
#include "ipc/messages/compositor.h"

namespace bulkhead {

class CompositorHosts {
 public:
  using MessageHandler = std::function<void(RendererHost& sender, msg::FromCompositor)>;

  // For a renderer. Frame buffers are shared memory, which the kernel's limit on a renderer does not count.
  // This holds two surfaces of the largest size, or 1,000 frames of the default size.
  static constexpr std::size_t kMostBufferBytes = std::size_t{2} << 30;

  CompositorHosts(RendererPool& renderers, MessageHandler on_message)
      : renderers_(renderers), on_message_(std::move(on_message)) {}

  // False if the renderer has gone, or if there are no descriptors left.
  bool connect(RendererHost& renderer);
  // Does nothing unless it is connected.
  void send(RendererId renderer, msg::ToCompositor message);

  // Its thread starts with the first display list, and hears nothing until then.
  bool is_running(RendererId renderer) const;

  // Moves one surface's share of its renderer's frame buffers from `before` to `after` bytes. False if the
  // renderer now has more than kMostBufferBytes.
  bool charge_buffers(RendererId renderer, std::size_t before, std::size_t after);

 private:
  struct Host {
    ipc::Channel<msg::ToCompositor, msg::FromCompositor> channel;
    bool has_spoken = false;
    std::size_t buffer_bytes = 0;
  };

  Status open(RendererHost& renderer);
  void on_message(RendererId sender, msg::FromCompositor message);
  void on_closed(RendererId sender, const std::optional<Error>& fault);

  RendererPool& renderers_;
  MessageHandler on_message_;
  std::map<RendererId, Host> hosts_;
};

}  // namespace bulkhead
