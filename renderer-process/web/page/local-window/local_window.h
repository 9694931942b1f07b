// A Window with all that makes it work: the loader that fills its document, the view that renders it, and the
// observer that tells both of changes. It belongs to the main thread.
#pragma once

#include "renderer-process/web/page/frames/frame_links.h"
#include "renderer-process/web/page/loading/document_loader.h"
#include "renderer-process/web/page/local-window/page_observer.h"

namespace bulkhead::web {

class LocalWindow final : public Window {
 public:
  // Null if the node's document is not being shown.
  static LocalWindow* of(const dom::Node& node) { return static_cast<LocalWindow*>(window_of(node)); }

  LocalWindow(Agent& agent, Environment environment, const BrowserChannels& browser, FrameRegistry& frames,
              Frame& frame, const msg::CommitNavigation& commit, bool throttles_when_hidden);

  // Call it once the window has its realm, and then one of the two ways to start.
  void set_up();
  void start(const msg::DocumentContent& content) override { loader_.start(content); }
  void start_as_initial(Url creator_base_url);
  void drop_roots() override;

  DocumentLoader& loader() { return loader_; }

 private:
  void resume_loading() override { loader_.advance(); }
  void check_ready_to_load() override { loader_.check_ready_to_load(); }
  void child_frame_changed() override;
  void visibility_changed() override;
  void scroll_to_fragment() override;

  const bool throttles_when_hidden_;
  DocumentLoader loader_{*this};
  PageObserver observer_{*this};
};

}  // namespace bulkhead::web
