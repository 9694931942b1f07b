// The main thread's end of its channel to the browser's storage thread, and its copies of storage areas. The
// channel is opened when a page first needs it.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "common/result.h"
#include "ipc/messages/storage.h"

namespace bulkhead::web {

class Agent;
class NetworkClient;
class StorageClient;

// Shared by the tasks that tell documents of it.
using SharedChange = std::shared_ptr<const msg::AreaChanged>;

class AreaListener {
 public:
  virtual void on_change(const SharedChange& change) = 0;  // It must run no script.

 protected:
  ~AreaListener() = default;
};

// One area, for all of the documents here that use it.
class CachedArea {
 public:
  CachedArea(StorageClient& client, msg::AreaId id) : client_(client), id_(id) {}
  CachedArea(const CachedArea&) = delete;
  CachedArea& operator=(const CachedArea&) = delete;
  ~CachedArea();

  // These wait for the browser if the items have not been read, or have gone stale.
  const StorageItems& items();
  const std::string* key_at(std::size_t index);  // Null past the end.
  // Tells the other listeners. False if it does not fit.
  bool write(StorageChange change, std::string url, const AreaListener& writer);

  void add_listener(AreaListener& listener) { listeners_.push_back(&listener); }
  void remove_listener(AreaListener& listener) { std::erase(listeners_, &listener); }

 private:
  friend class StorageClient;

  // Where key_at() last stopped, so that a loop over the keys is not quadratic.
  struct Cursor {
    StorageItems::Map::const_iterator item;
    std::size_t index = 0;
  };

  StorageItems::Outcome apply(const StorageChange& change);
  void receive(msg::AreaItems batch);
  void receive(msg::AreaChanged change);
  void tell_listeners(msg::AreaChanged change, const AreaListener* writer) const;

  StorageClient& client_;
  const msg::AreaId id_;
  StorageItems items_;
  std::optional<Cursor> cursor_;
  bool is_current_ = false;
  std::uint64_t writes_sent_ = 0;
  std::vector<AreaListener*> listeners_;
};

class StorageClient {
 public:
  // The channel to storage is asked for through `network`.
  StorageClient(Agent& agent, NetworkClient& network);
  ~StorageClient();

  // These two wait for the browser.
  Result<std::shared_ptr<CachedArea>> open_area(const msg::OpenArea& request);
  void copy_session(DocumentId opener, DocumentId blank_popup);

 private:
  friend class CachedArea;

  struct Connection;

  Status connect();
  void send(msg::ToStorage message);
  bool wait_for_message();  // False if the browser has gone.
  void dispatch(msg::FromStorage message);
  void handle(msg::AreaOpened message) { opened_ = message.area; }
  void handle(msg::AreaItems message);
  void handle(msg::AreaChanged message);
  void handle(msg::AreaIsStale message);
  void handle(msg::SessionCopied /*message*/) { is_copying_ = false; }
  std::shared_ptr<CachedArea> find(msg::AreaId area) const;

  Agent& agent_;
  NetworkClient& network_;
  std::unique_ptr<Connection> connection_;
  std::optional<Error> failure_;  // Why there will never be one.
  std::map<msg::AreaId, std::weak_ptr<CachedArea>> areas_;
  std::optional<msg::AreaId> opened_;
  std::vector<msg::CopySession> unsent_copies_;  // Of the popups that were opened before the channel was.
  bool is_copying_ = false;
  std::size_t unhandled_bytes_ = 0;
};

}  // namespace bulkhead::web
