#include "browser-process/views/surface_host.h"

namespace bulkhead {

SurfaceHost::SurfaceHost(CompositorHosts& compositors, DocumentHost& document, bool is_script_file)
    : compositors_(compositors),
      document_(document),
      tab_(document.frame().tab().id()),
      renderer_(document.renderer().id()),
      is_script_file_(is_script_file) {}

SurfaceHost::~SurfaceHost() {
  charge_buffers(0);
  send(msg::CloseSurface{document_.id()});
}

void SurfaceHost::set_shown(bool shown) {
  if (shown == is_shown_ || (shown && !compositors_.connect(document_.renderer()))) return;
  is_shown_ = shown;
  if (shown) return send(msg::ShowSurface{document_.id(), ++showing_});
  frame_ = {};
  charge_buffers(0);
  send(msg::HideSurface{document_.id()});
}

void SurfaceHost::on_frame(msg::PresentFrame frame) {
  if (!is_shown_ || frame.showing != showing_) return;
  const Size size = frame.size;
  const Status accepted = frame_.accept(std::move(frame));
  if (!accepted) return document_.renderer().kill(accepted.error().message);
  if (charge_buffers(msg::kFrameBuffers * msg::frame_buffer_bytes(size)))
    return send(msg::FrameTaken{document_.id()});

  set_shown(false);
  document_.frame().tab().report(event::Console{
      msg::ConsoleLevel::warn, fmt::format("{} is not drawn: a process's frame buffers may take {} GiB",
                                           document_.url().href(), CompositorHosts::kMostBufferBytes >> 30)});
}

bool SurfaceHost::charge_buffers(std::size_t bytes) {
  return compositors_.charge_buffers(renderer_, std::exchange(buffer_bytes_, bytes), bytes);
}

std::uint32_t SurfaceHost::request_frame() {
  send(msg::RequestFrame{document_.id(), ++last_request_});
  return last_request_;
}

SurfaceHost& Surfaces::add(CompositorHosts& compositors, DocumentHost& document, bool is_script_file) {
  return by_document_.try_emplace(document.id(), compositors, document, is_script_file).first->second;
}

SurfaceHost* Surfaces::find(DocumentId document) {
  const auto found = by_document_.find(document);
  return found != by_document_.end() ? &found->second : nullptr;
}

SurfaceHost* Surfaces::find(const Frame& frame) {
  return frame.document() != nullptr ? find(frame.document()->id()) : nullptr;
}

std::vector<SurfaceHost*> Surfaces::in(const Tab& tab) {
  std::vector<SurfaceHost*> surfaces;
  for (const DocumentHost* document : tab.frames().documents()) {
    if (SurfaceHost* surface = find(document->id())) surfaces.push_back(surface);
  }
  return surfaces;
}

SurfaceHost* Surfaces::around(const Frame& frame) {
  for (const Frame* ancestor = frame.parent(); ancestor != nullptr; ancestor = ancestor->parent()) {
    if (SurfaceHost* surface = find(*ancestor)) return surface;
  }
  return nullptr;
}

}  // namespace bulkhead
