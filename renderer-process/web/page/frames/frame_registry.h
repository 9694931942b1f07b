// Every frame that this renderer knows, whether its document is here or in another process. The browser has
// the true frame trees, and this mirrors them (see ipc/messages/frames.h). It belongs to the main thread.
#pragma once

#include <functional>
#include <map>
#include <string>

#include "renderer-process/web/page/frames/browser_link.h"
#include "renderer-process/web/page/frames/frame.h"

namespace bulkhead::web {

// Makes and ends the documents that frames show.
class DocumentOwner {
 public:
  // Gives a new frame its first document, which borrows the token and the base URL of `creator`.
  virtual void create_blank(Frame& frame, const msg::CommitNavigation& commit, Window& creator) = 0;

  // Fires the document's unload events, calls `remove_children`, and then ends the document. If the document
  // is not in this process, it only calls `remove_children`.
  virtual void unload(DocumentId document, const std::function<void()>& remove_children) = 0;

 protected:
  ~DocumentOwner() = default;
};

class FrameRegistry {
 public:
  FrameRegistry(BrowserLink& browser, DocumentOwner& documents, RendererId renderer);

  Frame* find(FrameId id) const;

  // The nearest to `from` in its group: its own subtree first, then its tab, then the others.
  Frame* find_by_name(Frame& from, const std::string& name) const;

  // What the browser orders.
  void describe(const msg::DescribeFrame& description);
  void commit_elsewhere(Frame& frame);

  // What pages do. The new frame has a blank document at once. Null past a limit.
  js::Root<Frame> create_child(Window& parent, dom::Element& iframe, msg::SandboxFlags sandbox);
  js::Root<Frame> open_popup(Window& opener, const std::string& name);

  // Unloads the frame's document, if it is here, and removes the frame's children. Their scripts may do
  // anything meanwhile.
  void empty(Frame& frame);

  // Empties the frame, and takes it out of its tree.
  void remove(Frame& frame);

 private:
  js::Root<Frame> add(FrameId id, GroupId group, Frame* parent);
  msg::NewFrame give_blank_document(Frame& frame, Window& creator, msg::SandboxFlags sandbox);

  BrowserLink& browser_;
  DocumentOwner& documents_;
  IdMinter<FrameId> frame_ids_;
  IdMinter<DocumentId> document_ids_;
  std::map<FrameId, js::Root<Frame>> frames_;
};

}  // namespace bulkhead::web
