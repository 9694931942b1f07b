// The two waits for a document that is going: before it does, and while it does. Each has a deadline, so that
// no page can hold its user. They belong to the ui thread.
#pragma once

#include <functional>
#include <vector>

#include "browser-process/tabs/script_messages.h"
#include "common/io_timer.h"

namespace bulkhead {

class DocumentHost;

// Fires beforeunload in each document of a subtree that listens for it, one after another.
class BeforeUnloadCheck {
 public:
  static bool is_needed(const Frame& root);

  // `on_done` runs from a later task, and may destroy this.
  BeforeUnloadCheck(const Frame& root, std::function<void(bool may_leave)> on_done);

 private:
  void ask_next();
  void wait_for(const DocumentHost& document);
  void finish(bool may_leave);
  const DocumentHost* find(DocumentId document) const;

  const Frame& root_;
  std::function<void(bool)> on_done_;
  std::vector<DocumentId> unasked_;  // The next is last.
  Subscription query_;
  IoTimer deadline_;
};

// A document that has left its frame and is running its unload events. It keeps its process, and can still
// print and send messages. The TabContext owns it.
class UnloadingDocument final : private DocumentListener {
 public:
  UnloadingDocument(TabContext& context, TabId tab, DocumentId id, MessageSource source);
  ~UnloadingDocument() override;

 private:
  void end();

  bool is_committed() const override { return true; }
  void on_message(DocumentMessage message) override;
  void on_renderer_gone() override { end(); }

  TabContext& context_;
  const TabId tab_;
  const DocumentId id_;
  const MessageSource source_;
  IoTimer deadline_;
};

}  // namespace bulkhead
