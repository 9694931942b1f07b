// Every frame that this renderer knows, and the documents of those that are here. The browser has the true
// trees, and this mirrors them (see ipc/messages/frames.h). It belongs to the main thread.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>

#include "renderer-process/web/frames/frame.h"
#include "renderer-process/web/frames/local_document.h"
#include "renderer-process/web/messaging/port_pipes.h"
#include "renderer-process/web/storage/storage_client.h"
#include "renderer-process/web/widget/widgets.h"

namespace bulkhead::web {

// The main thread's line to the browser's ui thread.
class BrowserLink {
 public:
  virtual void send(msg::FromRenderer message) = 0;

  // Blocks until the user has answered. Nothing if the browser has gone.
  virtual std::optional<msg::DialogClosed> run_dialog(msg::OpenDialog dialog) = 0;

 protected:
  ~BrowserLink() = default;
};

class Inspector;

class FrameRegistry {
 public:
  FrameRegistry(Agent& agent, BrowserLink& browser, RendererId renderer, const msg::RendererOptions& options);

  BrowserLink& browser() const { return browser_; }
  const msg::RendererOptions& options() const { return options_; }
  Widgets& widgets() { return widgets_; }
  PortPipes& pipes() { return pipes_; }
  Inspector& inspector();  // It is made when a DevTools client first attaches.
  StorageClient& storage() { return storage_; }

  Frame* find(FrameId id) const;
  LocalDocument* find(DocumentId id) const;
  const std::map<DocumentId, std::unique_ptr<LocalDocument>>& documents() const { return documents_; }

  // The nearest to `from` in its group: its own subtree first, then its tab, then the others.
  Frame* find_by_name(Frame& from, const std::string& name) const;

  // What the browser orders.
  void describe(const msg::DescribeFrame& description);
  void commit(const msg::CommitNavigation& commit);
  void commit_elsewhere(Frame& frame);

  // What pages do. The new frame has a blank document at once. Null past a limit.
  js::Root<Frame> create_child(Window& parent, dom::Element& iframe, msg::SandboxFlags sandbox);
  js::Root<Frame> open_popup(Window& opener, const std::string& name);

  // What both do. It fires the unload events.
  void remove(Frame& frame);

 private:
  js::Root<Frame> add(FrameId id, GroupId group, Frame* parent);
  msg::NewFrame give_blank_document(Frame& frame, Window& creator, msg::SandboxFlags sandbox);
  LocalDocument& create_document(Frame& frame, const msg::CommitNavigation& commit, DocumentId token);
  void empty(Frame& frame);

  Agent& agent_;
  BrowserLink& browser_;
  msg::RendererOptions options_;
  PortPipes pipes_;
  Widgets widgets_{agent_};
  std::shared_ptr<Inspector> inspector_;
  StorageClient storage_{agent_};
  IdMinter<FrameId> frame_ids_;
  IdMinter<DocumentId> document_ids_;
  std::map<FrameId, js::Root<Frame>> frames_;
  std::map<DocumentId, std::unique_ptr<LocalDocument>> documents_;
};

}  // namespace bulkhead::web
