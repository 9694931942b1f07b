// The two waits for a document that is being left: for its beforeunload listeners, and then for its unload
// listeners. Each has a deadline, so that no page can keep its user from leaving. They belong to the ui
// thread.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <vector>

#include "browser-process/tabs/message_router.h"
#include "browser-process/tabs/tab_event.h"
#include "common/io_timer.h"

namespace bulkhead {

class DocumentHost;
class DocumentTokens;

// Fires beforeunload in each document of a subtree that listens for it, one after another.
class BeforeUnloadCheck {
 public:
  static bool is_needed(const Frame& root);

  // `on_done` runs from a later task, and may destroy this.
  BeforeUnloadCheck(UiThread& ui, const Frame& root, std::function<void(bool may_leave)> on_done);

 private:
  void ask_next();
  void wait_for(const DocumentHost& document);
  void finish(bool may_leave);
  const DocumentHost* find(DocumentId document) const;

  const Frame& root_;
  std::function<void(bool)> on_done_;
  std::vector<DocumentId> unasked_;  // In reverse order.
  Subscription query_;
  IoTimer deadline_;
};

// The documents that have left their frames and are running their unload listeners. Each keeps its process
// and its token meanwhile, and can still print, post messages and set cookies.
class UnloadingDocuments {
 public:
  UnloadingDocuments(UiThread& ui, MessageRouter& messages, DocumentTokens& tokens,
                     const ObserverList<TabEvent>& tab_events);
  ~UnloadingDocuments();

  // Until the renderer reports that the document has unloaded, or the deadline passes.
  void keep(TabId tab, DocumentId id, MessageSource source);

  bool is_empty() const { return documents_.empty(); }
  [[nodiscard]] Subscription on_emptied(std::function<void()> observer) {
    return emptied_.add(std::move(observer));
  }

 private:
  class Document;

  void end(DocumentId id);

  UiThread& ui_;
  MessageRouter& messages_;
  DocumentTokens& tokens_;
  const ObserverList<TabEvent>& tab_events_;
  std::map<DocumentId, std::unique_ptr<Document>> documents_;
  ObserverList<> emptied_;
};

}  // namespace bulkhead
