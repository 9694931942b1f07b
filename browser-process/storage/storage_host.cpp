#include "browser-process/storage/storage_host.h"

#include <algorithm>

#include "ipc/messages/frames.h"

namespace bulkhead {
namespace {

// A renderer that is further behind than this misses storage events, so that no other can get it cut off.
constexpr std::size_t kMostUnreadChangeBytes = std::size_t{16} << 20;

}  // namespace

StorageHost::~StorageHost() {
  for (const auto& [id, opened] : areas_) {
    opened.area->hosts.erase(this);
  }
}

Status StorageHost::connect(ipc::Endpoint endpoint) {
  Result<Channel> channel = Channel::open(
      io_, std::move(endpoint), ipc::WhenFull::buffer,
      [this](msg::ToStorage message) { on_message(std::move(message)); },
      [this](std::optional<Error> fault) { end(std::move(fault)); });
  if (!channel) return channel.error();
  channel_.emplace(std::move(*channel));
  return {};
}

// A token is posted to this thread before its renderer hears of the document, but may still be in the queue.
// So a message that names one goes to the back of that queue, and the channel waits for it.
void StorageHost::on_message(msg::ToStorage message) {
  if (!std::visit([](const auto& each) { return requires { each.document; }; }, message))
    return dispatch(message);
  channel_->set_paused(true);
  tasks_.post([this, message = std::move(message)] {
    channel_->set_paused(false);
    dispatch(message);
  });
}

void StorageHost::dispatch(const msg::ToStorage& message) {
  const Status handled = std::visit([this](const auto& each) { return this->handle(each); }, message);
  if (!handled) end(handled.error());
}

void StorageHost::end(std::optional<Error> violation) const {
  const ipc::CloseHandler handler = on_end_;  // A copy, since it destroys this object.
  handler(std::move(violation));
}

// Null if it has gone.
Result<const AreaRegistry::Document*> StorageHost::find_document(DocumentId document,
                                                                 DocumentId blank_popup) const {
  if (blank_popup && IdMinter<DocumentId>::minted_by(blank_popup) != renderer_)
    return fail("it asked for the storage of another process's popup");
  const AreaRegistry::Document* found = registry_.find_document(document);
  if (found != nullptr && found->token.renderer != renderer_)
    return fail("it asked for storage with another process's document token");
  return found;
}

Result<StorageHost::OpenedArea*> StorageHost::find_area(msg::AreaId area) {
  const auto found = areas_.find(area);
  if (found == areas_.end()) return fail("it used a storage area that it had not been given");
  return &found->second;
}

Areas& StorageHost::session_of(const AreaRegistry::Document& document, DocumentId blank_popup) {
  if (!blank_popup) return *document.session;
  const AreaRegistry::Session session = registry_.session_for_popup(blank_popup, *document.session);
  if (std::ranges::count(recent_popups_, session) == 0) recent_popups_.push_back(session);
  if (recent_popups_.size() > msg::kMostTabsPerGroup) recent_popups_.pop_front();
  return *session;
}

Status StorageHost::handle(const msg::OpenArea& message) {
  const Result<const AreaRegistry::Document*> document = find_document(message.document, message.blank_popup);
  if (!document) return document.error();
  msg::AreaOpened reply;
  if (*document != nullptr && !(*document)->token.origin.is_opaque()) {
    const DocumentToken& token = (*document)->token;
    const SharedArea area = message.kind == msg::StorageKind::local
                                ? registry_.local_area(token)
                                : registry_.session_area(session_of(**document, message.blank_popup), token);
    area->hosts.insert(this);
    areas_.try_emplace(area->id, OpenedArea{area});
    reply.area = area->id;
  }
  channel_->send(reply);
  return {};
}

Status StorageHost::handle(const msg::ReadArea& message) {
  const Result<OpenedArea*> opened = find_area(message.area);
  if (!opened) return opened.error();
  (*opened)->has_missed_changes = false;
  std::vector<msg::StorageItem> batch;
  for (const auto& [key, value] : (*opened)->area->items.all()) {
    batch.push_back({key, value});
    if (batch.size() == ipc::kMostElements)
      channel_->send(msg::AreaItems{message.area, std::exchange(batch, {})});
  }
  channel_->send(msg::AreaItems{message.area, std::move(batch), true});
  return {};
}

Status StorageHost::handle(const msg::WriteArea& message) {
  const Result<OpenedArea*> opened = find_area(message.area);
  if (!opened) return opened.error();
  if (message.url.size() > msg::kLongestWriterUrl) return fail("it gave a storage event too long a URL");
  ++(*opened)->writes_seen;

  const SharedArea& area = (*opened)->area;
  const StorageItems::Outcome outcome = area->items.apply(message.change);
  if (outcome.effect == StorageItems::Effect::over_quota) channel_->send(msg::AreaIsStale{area->id});
  if (outcome.effect != StorageItems::Effect::changed) return {};

  registry_.note_change(area, message.change);
  for (StorageHost* host : area->hosts) {
    if (host != this) host->tell_of({area->id, message.change, outcome.old_value, message.url});
  }
  return {};
}

Status StorageHost::handle(const msg::CloseArea& message) {
  const Result<OpenedArea*> opened = find_area(message.area);
  if (!opened) return opened.error();
  (*opened)->area->hosts.erase(this);
  areas_.erase(message.area);
  return {};
}

Status StorageHost::handle(const msg::CopySession& message) {
  const Result<const AreaRegistry::Document*> document = find_document(message.document, message.blank_popup);
  if (!document) return document.error();
  if (*document != nullptr) session_of(**document, message.blank_popup);
  channel_->send(msg::SessionCopied{});
  return {};
}

void StorageHost::tell_of(msg::AreaChanged change) {
  OpenedArea& opened = areas_.at(change.area);
  if (channel_->backlog_bytes() > kMostUnreadChangeBytes) {
    if (!std::exchange(opened.has_missed_changes, true)) channel_->send(msg::AreaIsStale{change.area});
    return;
  }
  opened.has_missed_changes = false;
  change.writes_seen = opened.writes_seen;
  channel_->send(std::move(change));
}

}  // namespace bulkhead
