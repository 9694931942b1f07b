// Shares connections among requests, within a limit for each server and one for all. It belongs to the
// network thread.
//
// A request is not tied to the connection that was opened for it: it takes whichever to its server is free
// first. Requests go in order of priority, and then of age, for one server and across servers.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <list>
#include <map>
#include <memory>
#include <vector>

#include "browser-process/network/transport/connection.h"
#include "common/task_scope.h"

namespace bulkhead {

class ConnectionClaim;
class ConnectionPool;

// A connection that is in use, and the claims that it owes a response, in order. Unless pipelining is on,
// there is only one.
struct Pipeline {
  Pipeline(boost::asio::io_context& io, std::unique_ptr<Connection> in_use)
      : connection(std::move(in_use)), patience(io) {}

  std::unique_ptr<Connection> connection;
  std::deque<ConnectionClaim*> claims;
  bool was_shared = false;
  bool has_orphans = false;  // Responses are due that nobody will read, so it can carry no further request.
  IoTimer patience;
};

// A place in the pool's queue, and then the use of a connection. Destroying it closes the connection.
class ConnectionClaim {
 public:
  // `on_ready` never runs from inside this call, and may destroy the claim. If the claim is given a place in
  // a pipeline and then loses it unanswered, `on_ready` runs again, for another connection.
  ConnectionClaim(ConnectionPool& pool, Server server, RequestPriority priority, bool may_pipeline,
                  StatusHandler on_ready);
  ConnectionClaim(const ConnectionClaim&) = delete;
  ConnectionClaim& operator=(const ConnectionClaim&) = delete;
  ~ConnectionClaim();

  void write(std::string bytes) { pipeline_->connection->write(std::move(bytes)); }
  // It waits for the responses that are ahead of this one.
  void read(ReadHandler on_read);
  // Leaves the connection open for the next request, when the claim is destroyed. `excess` was read, but is
  // no part of this response.
  void keep_alive(bool is_http_1_1, std::string excess);

  const ConnectionTimes& connection_times() const { return pipeline_->connection->times(); }
  // The server may have closed such a connection just as it was reused.
  bool was_idle() const { return was_idle_; }
  bool was_pipelined() const { return pipeline_->was_shared; }
  // Nothing more is pipelined to this server.
  void blame_pipelining();

 private:
  friend class ConnectionPool;

  ConnectionPool& pool_;
  Server server_;
  bool may_pipeline_;
  StatusHandler on_ready_;
  std::pair<RequestPriority, std::uint64_t> ticket_;  // The claim with the lowest is served first.
  bool is_waiting_ = true;
  Pipeline* pipeline_ = nullptr;
  ReadHandler on_turn_;  // Set while it is behind another.
  bool was_idle_ = false;
  bool is_owed_first_byte_ = false;  // Only for one that was sent behind another.
  bool keep_alive_ = false;
};

class ConnectionPool {
 public:
  static constexpr std::size_t kDeepestPipeline = 6;  // A break costs at most this many requests sent again.

  explicit ConnectionPool(const ConnectionEnvironment& environment)
      : environment_(environment), tasks_(environment.io) {}

  // Closes the idle connections if descriptors are running short, since a renderer has a better use for them.
  void give_way();

  bool keeps_connections() const { return environment_.model.keeps_connections(); }

 private:
  friend class ConnectionClaim;

  using Connections = std::vector<std::unique_ptr<Connection>>;

  // All that concerns one server.
  struct Group {
    std::deque<ConnectionClaim*> waiting;  // By ticket.
    Connections connecting;
    Connections idle;  // The longest idle is first.
    std::list<Pipeline> in_use;

    std::size_t size() const { return connecting.size() + idle.size() + in_use.size(); }
  };

  struct Totals {
    std::size_t connections = 0;
    std::size_t most_connections = 0;
    Group* group_with_idle = nullptr;
  };

  enum class Choice { reuse_idle, pipeline, connect, close_idle_and_connect, wait };
  enum class Pipelining { works, is_broken };

  void enqueue(ConnectionClaim& claim);
  static void insert_by_ticket(Group& group, ConnectionClaim& claim);
  void withdraw(ConnectionClaim& claim);

  Choice choose(Group& group, const Totals& totals) const;
  Totals count_connections();
  void schedule_serving();
  bool serve_one();
  void reuse_idle(Group& group);
  void connect(Group& group);
  void on_connected(Group& group, Connection* connection, Status status);
  void grant(Group& group, std::unique_ptr<Connection> connection, bool was_idle);
  static void answer_first(Group& group, Pipeline* pipeline, Status status);
  void release(Group& group, const ConnectionClaim& claim);
  void retire(Group& group, Pipeline& pipeline, bool is_reusable);
  void make_idle(Group& group, std::unique_ptr<Connection> connection);

  // These are in pipelining.cpp.
  Pipeline* pipeline_to_join(Group& group) const;
  void join_pipeline(Group& group);
  void pass_turn(Group& group, Pipeline& pipeline);
  void watch_for_stall(Group& group, Pipeline& pipeline);
  void on_stalled(Group& group, Pipeline& pipeline);
  static void requeue_after(Group& group, Pipeline& pipeline, std::size_t kept);
  void learn(const Server& server, Pipelining lesson);

  ConnectionEnvironment environment_;
  std::map<Server, Group> groups_;
  std::map<Server, Pipelining> lessons_;
  std::uint64_t last_ticket_ = 0;
  bool serving_is_scheduled_ = false;
  TaskScope tasks_;
};

}  // namespace bulkhead
