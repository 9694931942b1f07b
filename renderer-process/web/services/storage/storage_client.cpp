#include "renderer-process/web/services/storage/storage_client.h"

#include "common/log.h"
#include "ipc/channel.h"
#include "ipc/messages/frames.h"
#include "renderer-process/web/scope/agent.h"
#include "renderer-process/web/services/network/network_client.h"

namespace bulkhead::web {
namespace {

// After this much of other processes' changes, the channel is not read until their events have been fired.
constexpr std::size_t kMostUnfiredBytes = std::size_t{1} << 20;
constexpr std::size_t kCostOfAChange = 1024;

}  // namespace

CachedArea::~CachedArea() {
  client_.areas_.erase(id_);
  client_.send(msg::CloseArea{id_});
}

const StorageItems& CachedArea::items() {
  if (is_current_) return items_;
  apply({});
  client_.send(msg::ReadArea{id_});
  while (!is_current_ && client_.wait_for_message()) {
  }
  return items_;
}

const std::string* CachedArea::key_at(std::size_t index) {
  const StorageItems::Map& all = items().all();
  if (index >= all.size()) return nullptr;
  const Cursor from = cursor_.value_or(Cursor{all.begin()});
  const auto distance = static_cast<std::ptrdiff_t>(index) - static_cast<std::ptrdiff_t>(from.index);
  cursor_ = {std::next(from.item, distance), index};
  return &cursor_->item->first;
}

bool CachedArea::write(StorageChange change, std::string url, const AreaListener& writer) {
  items();
  StorageItems::Outcome outcome = apply(change);
  if (outcome.effect != StorageItems::Effect::changed)
    return outcome.effect == StorageItems::Effect::unchanged;
  ++writes_sent_;
  client_.send(msg::WriteArea{id_, change, url});
  tell_listeners({id_, std::move(change), std::move(outcome.old_value), std::move(url)}, &writer);
  return true;
}

StorageItems::Outcome CachedArea::apply(const StorageChange& change) {
  cursor_.reset();
  return items_.apply(change);
}

void CachedArea::receive(msg::AreaItems batch) {
  for (msg::StorageItem& item : batch.items) {
    apply({std::move(item.key), std::move(item.value)});
  }
  is_current_ = batch.is_last;
}

// If it crossed a write from here, only the browser knows which came first.
void CachedArea::receive(msg::AreaChanged change) {
  if (change.writes_seen != writes_sent_) is_current_ = false;
  if (is_current_) apply(change.change);
  tell_listeners(std::move(change), nullptr);
}

void CachedArea::tell_listeners(msg::AreaChanged change, const AreaListener* writer) const {
  const auto shared = std::make_shared<const msg::AreaChanged>(std::move(change));
  for (AreaListener* listener : listeners_) {
    if (listener != writer) listener->on_change(shared);
  }
}

struct StorageClient::Connection {
  ipc::Channel<msg::ToStorage, msg::FromStorage> channel;
};

StorageClient::StorageClient(Agent& agent, NetworkClient& network) : agent_(agent), network_(network) {}

StorageClient::~StorageClient() = default;

Status StorageClient::connect() {
  if (connection_) return {};
  Result<ipc::Endpoint> endpoint = network_.open_storage_channel();
  if (!endpoint) return endpoint.error();
  auto channel = decltype(Connection::channel)::open(
      agent_.pump().io(), std::move(*endpoint), ipc::WhenFull::wait,
      [this](msg::FromStorage message) { dispatch(std::move(message)); },
      [](const std::optional<Error>& fault) {
        if (fault) log::error("the channel to storage failed: {}", fault->message);
      });
  if (!channel) {
    // Asking again would be a violation.
    return *(failure_ = channel.error());
  }
  connection_ = std::make_unique<Connection>(std::move(*channel));
  for (const msg::CopySession& copy : std::exchange(unsent_copies_, {})) {
    copy_session(copy.document, copy.blank_popup);
  }
  return {};
}

Result<std::shared_ptr<CachedArea>> StorageClient::open_area(const msg::OpenArea& request) {
  if (const Status connected = failure_ ? *failure_ : connect(); !connected) return connected.error();
  send(request);
  while (!opened_ && wait_for_message()) {
  }
  const msg::AreaId id = std::exchange(opened_, std::nullopt).value_or(msg::AreaId{});
  if (!id) return fail("the document has gone");
  std::shared_ptr<CachedArea> area = find(id);
  if (!area) areas_[id] = area = std::make_shared<CachedArea>(*this, id);
  return area;
}

// Without a channel nothing has been written from here, so the copy can wait for the first write, or for ui.
void StorageClient::copy_session(DocumentId opener, DocumentId blank_popup) {
  if (!connection_) {
    if (unsent_copies_.size() == msg::kMostTabsPerGroup) unsent_copies_.erase(unsent_copies_.begin());
    return unsent_copies_.push_back({opener, blank_popup});
  }
  send(msg::CopySession{opener, blank_popup});
  is_copying_ = true;
  while (is_copying_ && wait_for_message()) {
  }
}

void StorageClient::send(msg::ToStorage message) {
  connection_->channel.send(std::move(message));
}

bool StorageClient::wait_for_message() {
  return connection_->channel.wait_for_next(
      [this](msg::FromStorage message) { dispatch(std::move(message)); });
}

void StorageClient::dispatch(msg::FromStorage message) {
  std::visit([this](auto& each) { this->handle(std::move(each)); }, message);
}

void StorageClient::handle(msg::AreaItems message) {
  if (const std::shared_ptr<CachedArea> area = find(message.area)) area->receive(std::move(message));
}

void StorageClient::handle(msg::AreaChanged message) {
  for (const auto* text : {&message.change.key, &message.change.value, &message.old_value}) {
    unhandled_bytes_ += *text ? (*text)->size() : 0;
  }
  unhandled_bytes_ += kCostOfAChange + message.url.size();
  if (const std::shared_ptr<CachedArea> area = find(message.area)) area->receive(std::move(message));
  if (unhandled_bytes_ < kMostUnfiredBytes) return;
  unhandled_bytes_ = 0;
  connection_->channel.set_paused(true);
  agent_.after_waiting_tasks("read more storage changes", [this] { connection_->channel.set_paused(false); });
}

void StorageClient::handle(msg::AreaIsStale message) {
  if (const std::shared_ptr<CachedArea> area = find(message.area)) area->is_current_ = false;
}

std::shared_ptr<CachedArea> StorageClient::find(msg::AreaId area) const {
  const auto found = areas_.find(area);
  return found != areas_.end() ? found->second.lock() : nullptr;
}

}  // namespace bulkhead::web
