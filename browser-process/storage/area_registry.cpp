#include "browser-process/storage/area_registry.h"

#include "common/log.h"
#include "ipc/messages/frames.h"

namespace bulkhead {
namespace {

// A page saves its state as it unloads, which is after ui has revoked its token. So a token goes only once
// a whole tab's worth of later ones have been revoked. It gives its renderer nothing that it did not have.
constexpr std::size_t kMostLeavingDocuments = msg::kMostFramesPerTab;

StorageKey storage_key_of(const DocumentToken& token) {
  Origin origin = token.origin;
  origin.file.clear();  // As in Chromium, local pages share their storage.
  return {std::move(origin),
          token.has_cross_site_ancestor ? std::optional(token.top_level_site) : std::nullopt};
}

// Nobody has it open or has yet to save it, and it can be made again.
bool is_dispensable(const Areas::value_type& entry) {
  const SharedArea& area = entry.second;
  return area.use_count() == 1 && (area->saved_as || area->items.all().empty());
}

}  // namespace

void AreaRegistry::register_document(const DocumentToken& token) {
  thread_.check();
  documents_.emplace(token.document, Document{token, session_of(token.tab)});
}

void AreaRegistry::revoke_document(DocumentId document) {
  thread_.check();
  if (!documents_.contains(document)) return;
  leaving_.push_back(document);
  if (leaving_.size() <= kMostLeavingDocuments) return;
  documents_.erase(leaving_.front());
  leaving_.pop_front();
}

const AreaRegistry::Document* AreaRegistry::find_document(DocumentId document) const {
  thread_.check();
  const auto found = documents_.find(document);
  return found != documents_.end() ? &found->second : nullptr;
}

AreaRegistry::Session AreaRegistry::session_of(TabId tab) {
  Session& session = sessions_[tab];
  if (!session) session = std::make_shared<Areas>();
  return session;
}

AreaRegistry::Session AreaRegistry::session_for_popup(DocumentId blank_popup, const Areas& opener) {
  std::erase_if(popups_, [](const auto& entry) { return entry.second.expired(); });
  if (Session made = popups_[blank_popup].lock()) return made;
  auto copy = std::make_shared<Areas>();
  for (const auto& [key, area] : opener) {
    copy->emplace(key, make_area(area->items));
  }
  popups_[blank_popup] = copy;
  return copy;
}

void AreaRegistry::open_popup(TabId opener, TabId popup, DocumentId blank_popup) {
  thread_.check();
  sessions_[popup] = session_for_popup(blank_popup, *session_of(opener));
}

void AreaRegistry::close_tab(TabId tab) {
  thread_.check();
  if (const auto closed = sessions_.extract(tab))
    closed.mapped()->clear();  // Leaving documents still hold it.
}

SharedArea AreaRegistry::local_area(const DocumentToken& token) {
  return local_area(token.browser_context, storage_key_of(token));
}

SharedArea AreaRegistry::local_area(BrowserContextId browser_context, const StorageKey& key) {
  Areas& areas = local_areas_[browser_context];
  if (const auto found = areas.find(key); found != areas.end()) return found->second;
  std::erase_if(areas, is_dispensable);
  const bool is_saved = writer_ && !browser_context && !(key.embedder && key.embedder->is_opaque());
  return areas[key] = is_saved ? load_area(key) : make_area();
}

SharedArea AreaRegistry::session_area(Areas& session, const DocumentToken& token) {
  SharedArea& area = session[storage_key_of(token)];
  if (!area) area = make_area();
  return area;
}

std::set<SharedArea> AreaRegistry::areas_of(BrowserContextId browser_context, const StorageKey& key) {
  std::set<SharedArea> areas{local_area(browser_context, key)};
  for (const auto& [id, document] : documents_) {
    const auto found = document.session->find(key);
    if (document.token.browser_context == browser_context && found != document.session->end())
      areas.insert(found->second);
  }
  return areas;
}

SharedArea AreaRegistry::make_area(StorageItems items) {
  return std::make_shared<StorageArea>(StorageArea{ids_.next(), std::move(items)});
}

// An area that cannot be read starts empty and is never saved, so that it overwrites nothing.
SharedArea AreaRegistry::load_area(const StorageKey& key) {
  Result<StorageItems> items = writer_->profile().read_items(key);
  if (!items) {
    log::error("{}; the localStorage of {} starts empty, and will not be saved", items.error().message,
               key.origin.serialize());
    return make_area();
  }
  SharedArea area = make_area(std::move(*items));
  area->saved_as = key;
  return area;
}

void AreaRegistry::note_change(const SharedArea& area, const StorageChange& change) {
  if (area->saved_as) writer_->note_change(area, change.key);
}

}  // namespace bulkhead
