// Which document may have which area, and where each area lives. It belongs to the storage thread.
#pragma once

#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <set>

#include "browser-process/storage/document_token.h"
#include "browser-process/storage/profile_writer.h"
#include "common/thread.h"

namespace bulkhead {

using SharedArea = std::shared_ptr<StorageArea>;
using Areas = std::map<StorageKey, SharedArea>;

class AreaRegistry {
 public:
  // A tab's sessionStorage.
  using Session = std::shared_ptr<Areas>;

  struct Document {
    DocumentToken token;
    Session session;
  };

  // Without a profile, localStorage lasts as long as this does.
  explicit AreaRegistry(std::optional<ProfileWriter>& writer) : writer_(writer) {}

  void register_document(const DocumentToken& token);
  void revoke_document(DocumentId document);
  const Document* find_document(DocumentId document) const;  // Null if there is none.

  // A popup is named by its first, blank document. Its renderer and ui both report it, in either order, and
  // the first to do so has the copy made.
  Session session_for_popup(DocumentId blank_popup, const Areas& opener);
  void open_popup(TabId opener, TabId popup, DocumentId blank_popup);
  void close_tab(TabId tab);
  void dispose_browser_context(BrowserContextId browser_context) { local_areas_.erase(browser_context); }

  SharedArea local_area(const DocumentToken& token);
  SharedArea session_area(Areas& session, const DocumentToken& token);
  // The key's localStorage, and its sessionStorage in each tab.
  std::set<SharedArea> areas_of(BrowserContextId browser_context, const StorageKey& key);
  void note_change(const SharedArea& area, const StorageChange& change);

 private:
  SharedArea local_area(BrowserContextId browser_context, const StorageKey& key);
  SharedArea make_area(StorageItems items = {});
  SharedArea load_area(const StorageKey& key);
  Session session_of(TabId tab);

  OwningThread thread_;
  std::optional<ProfileWriter>& writer_;
  IdMinter<msg::AreaId> ids_;
  std::map<DocumentId, Document> documents_;
  std::deque<DocumentId> leaving_;  // The oldest is first.
  std::map<BrowserContextId, Areas> local_areas_;
  std::map<TabId, Session> sessions_;
  std::map<DocumentId, std::weak_ptr<Areas>> popups_;
};

}  // namespace bulkhead
