// The browser's end of one local root's surface. It lasts as long as that document is alive in its frame, and
// belongs to the ui thread.
#pragma once

#include <map>

#include "browser-process/tabs/tab.h"
#include "browser-process/views/compositor_hosts.h"
#include "browser-process/views/surface_frame.h"

namespace bulkhead {

class SurfaceHost {
 public:
  SurfaceHost(CompositorHosts& compositors, DocumentHost& document, bool is_script_file);
  SurfaceHost(const SurfaceHost&) = delete;
  ~SurfaceHost();

  DocumentHost& document() const { return document_; }
  TabId tab() const { return tab_; }
  bool is_script_file() const { return is_script_file_; }
  bool has_running_compositor() const { return compositors_.is_running(renderer_); }
  void send(msg::ToCompositor message) const { compositors_.send(renderer_, std::move(message)); }

  bool is_shown() const { return is_shown_; }
  void set_shown(bool shown);

  const SurfaceFrame& frame() const { return frame_; }
  void on_frame(msg::PresentFrame frame);

  // Returns a number for has_answered().
  std::uint32_t request_frame();
  bool has_answered(std::uint32_t request) const { return last_answered_ >= request; }
  void on_frame_is_current(std::uint32_t request) { last_answered_ = request; }

 private:
  bool charge_buffers(std::size_t bytes);

  CompositorHosts& compositors_;
  DocumentHost& document_;
  const TabId tab_;
  const RendererId renderer_;
  const bool is_script_file_;
  bool is_shown_ = false;
  std::uint32_t showing_ = 0;
  std::uint32_t last_request_ = 0;
  std::uint32_t last_answered_ = 0;
  std::size_t buffer_bytes_ = 0;
  SurfaceFrame frame_;
};

// Those of every tab.
class Surfaces {
 public:
  SurfaceHost& add(CompositorHosts& compositors, DocumentHost& document, bool is_script_file);
  void remove(DocumentId document) { by_document_.erase(document); }

  SurfaceHost* find(DocumentId document);
  // Null unless the frame's document is a live local root.
  SurfaceHost* find(const Frame& frame);
  // Parents first.
  std::vector<SurfaceHost*> in(const Tab& tab);
  // The one that lays this frame out. Null for a main frame.
  SurfaceHost* around(const Frame& frame);

 private:
  std::map<DocumentId, SurfaceHost> by_document_;
};

}  // namespace bulkhead
