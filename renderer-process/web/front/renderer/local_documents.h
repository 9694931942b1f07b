// The documents that this renderer holds, from their commit to their end. It is the one place that knows
// every kind of global that a frame can have. It belongs to the main thread.
#pragma once

#include <map>
#include <memory>
#include <vector>

#include "renderer-process/web/front/renderer/queries.h"
#include "renderer-process/web/page/frames/frame_registry.h"
#include "renderer-process/web/page/frames/window.h"

namespace bulkhead::web {

class Widgets;

// A document's global, and the browser's questions about it.
struct LocalDocument {
  LocalDocument(FrameScope& global, Widgets& widgets);

  // Null for a script file under another host's loop.
  Window* window() const { return js::as<Window>(scope.get()); }

  js::Root<FrameScope> scope;
  Queries queries;
};

class LocalDocuments final : public DocumentOwner {
 public:
  LocalDocuments(Agent& agent, const BrowserChannels& browser, FrameRegistry& frames, Widgets& widgets,
                 bool throttles_hidden_pages)
      : agent_(agent),
        browser_(browser),
        frames_(frames),
        widgets_(widgets),
        throttles_hidden_pages_(throttles_hidden_pages) {}

  LocalDocument* find(DocumentId id) const;
  Window* find_window(DocumentId id) const;

  std::vector<Window*> windows() const;

  // Those of a frame and of all the frames below it.
  std::vector<LocalDocument*> within(Frame& root) const;

  // Replaces the frame's document by an empty one, which has yet to be started. Null if the frame has gone,
  // as the old document's scripts may see to.
  js::Root<FrameScope> commit(const msg::CommitNavigation& commit);

  void cancel_query(QueryId id);

 private:
  void create_blank(Frame& frame, const msg::CommitNavigation& commit, Window& creator) override;
  void unload(DocumentId id, const std::function<void()>& remove_children) override;

  js::Root<FrameScope> create(Frame& frame, const msg::CommitNavigation& commit, DocumentId token);
  js::Root<FrameScope> create_scope(Frame& frame, const msg::CommitNavigation& commit, DocumentId token);
  std::shared_ptr<loop::Activity> activity_for(Frame& frame);
  void end(std::shared_ptr<LocalDocument> document);

  Agent& agent_;
  BrowserChannels browser_;
  FrameRegistry& frames_;
  Widgets& widgets_;
  const bool throttles_hidden_pages_;
  std::map<DocumentId, std::unique_ptr<LocalDocument>> documents_;
};

}  // namespace bulkhead::web
