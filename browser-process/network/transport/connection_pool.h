// Shares connections among requests, within a limit for each server and one for all. It belongs to the
// network thread.
//
// A request is not tied to the connection that was opened for it: it takes whichever to its server is free
// first. Across servers, the request that has waited longest goes first.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <vector>

#include "browser-process/network/transport/connection.h"
#include "common/task_scope.h"

namespace bulkhead {

class ConnectionPool;

// A place in the pool's queue, and then the use of a connection. Destroying it closes the connection.
class ConnectionClaim {
 public:
  // `on_ready` never runs from inside this call, and may destroy the claim.
  ConnectionClaim(ConnectionPool& pool, Server server, Connection::StatusHandler on_ready);
  ConnectionClaim(const ConnectionClaim&) = delete;
  ConnectionClaim& operator=(const ConnectionClaim&) = delete;
  ~ConnectionClaim();

  Connection& connection() { return *connection_; }
  // The server may have closed such a connection just as it was reused.
  bool was_idle() const { return was_idle_; }
  // Leaves the connection open for the next request, when the claim is destroyed.
  void keep_alive() { keep_alive_ = true; }

 private:
  friend class ConnectionPool;

  ConnectionPool& pool_;
  Server server_;
  Connection::StatusHandler on_ready_;  // Set while it waits.
  std::uint64_t ticket_ = 0;            // Lower for an earlier claim.
  std::unique_ptr<Connection> connection_;
  bool was_idle_ = false;
  bool keep_alive_ = false;
};

class ConnectionPool {
 public:
  explicit ConnectionPool(const ConnectionEnvironment& environment)
      : environment_(environment), tasks_(environment.io) {}

 private:
  friend class ConnectionClaim;

  using Connections = std::vector<std::unique_ptr<Connection>>;

  // All that concerns one server.
  struct Group {
    std::deque<ConnectionClaim*> waiting;
    Connections connecting;
    Connections idle;  // The longest idle is first.
    std::size_t in_use = 0;

    std::size_t size() const { return connecting.size() + idle.size() + in_use; }
  };

  struct Totals {
    std::size_t connections = 0;
    Group* group_with_idle = nullptr;
  };

  enum class Choice { reuse_idle, connect, close_idle_and_connect, wait };

  void enqueue(ConnectionClaim& claim);
  void withdraw(ConnectionClaim& claim);

  Choice choose(const Group& group, const Totals& totals) const;
  Totals count_connections();
  void schedule_serving();
  bool serve_one();
  void reuse_idle(Group& group);
  void connect(Group& group);
  void on_connected(Group& group, Connection* connection, Status status);
  static void grant(Group& group, std::unique_ptr<Connection> connection, bool was_idle);
  void make_idle(Group& group, std::unique_ptr<Connection> connection);

  ConnectionEnvironment environment_;
  std::map<Server, Group> groups_;
  std::uint64_t last_ticket_ = 0;
  bool serving_is_scheduled_ = false;
  TaskScope tasks_;
};

}  // namespace bulkhead
