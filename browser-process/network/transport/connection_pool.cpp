#include "browser-process/network/transport/connection_pool.h"

#include <algorithm>

#include "common/system_resources.h"

namespace bulkhead {
namespace {

// Connections take at most one in this many of the process's descriptors. Further requests wait their turn.
constexpr std::uint64_t kDescriptorsPerConnection = 3;

// Enough for several renderers to start before the pool next looks.
constexpr int kComfortableDescriptors = 3 * kReservedDescriptors;

std::unique_ptr<Connection> take_connection(std::vector<std::unique_ptr<Connection>>& connections,
                                            const Connection* wanted) {
  const auto found = std::ranges::find(connections, wanted, &std::unique_ptr<Connection>::get);
  std::unique_ptr<Connection> connection = std::move(*found);
  connections.erase(found);
  return connection;
}

}  // namespace

ConnectionClaim::ConnectionClaim(ConnectionPool& pool, Server server, RequestPriority priority,
                                 bool may_pipeline, StatusHandler on_ready)
    : pool_(pool),
      server_(std::move(server)),
      may_pipeline_(may_pipeline),
      on_ready_(std::move(on_ready)),
      ticket_(priority, ++pool.last_ticket_) {
  pool_.enqueue(*this);
}

ConnectionClaim::~ConnectionClaim() {
  pool_.withdraw(*this);
}

void ConnectionClaim::read(ReadHandler on_read) {
  if (pipeline_->claims.front() != this) {
    on_turn_ = std::move(on_read);
    return;
  }
  pipeline_->connection->read([this, on_read = std::move(on_read)](Received received) {
    is_owed_first_byte_ = false;
    on_read(std::move(received));
  });
}

void ConnectionClaim::keep_alive(bool is_http_1_1, std::string excess) {
  if (!pool_.keeps_connections()) return;
  keep_alive_ = true;
  pipeline_->connection->put_back(std::move(excess));
  if (is_http_1_1) pool_.learn(server_, ConnectionPool::Pipelining::works);
}

void ConnectionClaim::blame_pipelining() {
  pool_.learn(server_, ConnectionPool::Pipelining::is_broken);
}

void ConnectionPool::give_way() {
  if (check_spare_descriptors(kComfortableDescriptors)) return;
  for (auto& [server, group] : groups_) {
    group.idle.clear();
  }
  schedule_serving();
}

// What to do for the claims that wait for one server.
ConnectionPool::Choice ConnectionPool::choose(Group& group, const Totals& totals) const {
  const NetworkOptions& limits = environment_.options;
  if (group.waiting.empty()) return Choice::wait;
  if (!group.idle.empty()) return Choice::reuse_idle;
  if (pipeline_to_join(group) != nullptr) return Choice::pipeline;
  if (group.connecting.size() >= group.waiting.size()) return Choice::wait;  // Enough are on their way.
  if (group.size() >= limits.max_connections_per_host) return Choice::wait;
  if (totals.connections < totals.most_connections) return Choice::connect;
  return totals.group_with_idle != nullptr ? Choice::close_idle_and_connect : Choice::wait;
}

// Takes one step for the first claim, by ticket, that something can be done for. False if there is none.
bool ConnectionPool::serve_one() {
  const Totals totals = count_connections();
  Group* first = nullptr;
  for (auto& [server, group] : groups_) {
    if (choose(group, totals) == Choice::wait) continue;
    if (first == nullptr || group.waiting.front()->ticket_ < first->waiting.front()->ticket_) first = &group;
  }
  if (first == nullptr) return false;

  const Choice choice = choose(*first, totals);
  if (choice == Choice::close_idle_and_connect) {
    Connections& idle = totals.group_with_idle->idle;
    idle.erase(idle.begin());
  }
  if (choice == Choice::reuse_idle) {
    reuse_idle(*first);
  } else if (choice == Choice::pipeline) {
    join_pipeline(*first);
  } else {
    connect(*first);
  }
  return true;
}

ConnectionPool::Totals ConnectionPool::count_connections() {
  const std::uint64_t affordable = std::max<std::uint64_t>(descriptor_limit() / kDescriptorsPerConnection, 1);
  Totals totals{.most_connections =
                    std::min<std::uint64_t>(affordable, environment_.options.max_connections)};
  for (auto& [server, group] : groups_) {
    totals.connections += group.size();
    if (!group.idle.empty()) totals.group_with_idle = &group;
  }
  return totals;
}

void ConnectionPool::schedule_serving() {
  if (std::exchange(serving_is_scheduled_, true)) return;
  tasks_.post([this] {
    serving_is_scheduled_ = false;
    while (serve_one()) {
    }
    std::erase_if(groups_,
                  [](const auto& entry) { return entry.second.waiting.empty() && entry.second.size() == 0; });
  });
}

void ConnectionPool::enqueue(ConnectionClaim& claim) {
  insert_by_ticket(groups_[claim.server_], claim);
  schedule_serving();
}

void ConnectionPool::insert_by_ticket(Group& group, ConnectionClaim& claim) {
  group.waiting.insert(std::ranges::upper_bound(group.waiting, claim.ticket_, {}, &ConnectionClaim::ticket_),
                       &claim);
}

void ConnectionPool::withdraw(ConnectionClaim& claim) {
  if (claim.pipeline_ != nullptr) release(groups_.at(claim.server_), claim);
  if (claim.is_waiting_) {
    Group& group = groups_.at(claim.server_);
    std::erase(group.waiting, &claim);
    if (group.connecting.size() > group.waiting.size()) group.connecting.pop_back();
  }
  schedule_serving();
}

void ConnectionPool::release(Group& group, const ConnectionClaim& claim) {
  Pipeline& pipeline = *claim.pipeline_;
  const auto place = std::ranges::find(pipeline.claims, &claim) - pipeline.claims.begin();
  // Its response will still come, ahead of those of the claims behind it.
  if (place > 0) return requeue_after(group, pipeline, static_cast<std::size_t>(place));

  pipeline.claims.pop_front();
  if (claim.keep_alive_ && !pipeline.claims.empty()) return pass_turn(group, pipeline);
  retire(group, pipeline, claim.keep_alive_ && !pipeline.has_orphans);
}

void ConnectionPool::retire(Group& group, Pipeline& pipeline, bool is_reusable) {
  requeue_after(group, pipeline, 0);
  if (is_reusable) make_idle(group, std::move(pipeline.connection));
  group.in_use.remove_if([&](const Pipeline& each) { return &each == &pipeline; });
}

// The most recently used is the least likely to have been closed by the server.
void ConnectionPool::reuse_idle(Group& group) {
  std::unique_ptr<Connection> connection = take_connection(group.idle, group.idle.back().get());
  if (connection->is_quiet()) grant(group, std::move(connection), true);
}

void ConnectionPool::connect(Group& group) {
  give_way();
  group.connecting.push_back(std::make_unique<Connection>(environment_, group.waiting.front()->server_));
  Connection* connection = group.connecting.back().get();
  connection->connect(
      [this, &group, connection](Status status) { on_connected(group, connection, std::move(status)); });
}

void ConnectionPool::on_connected(Group& group, Connection* connection, Status status) {
  std::unique_ptr<Connection> owned = take_connection(group.connecting, connection);
  schedule_serving();
  if (group.waiting.empty()) {
    if (status) make_idle(group, std::move(owned));
  } else if (status) {
    grant(group, std::move(owned), false);
  } else {
    answer_first(group, nullptr, std::move(status));
  }
}

void ConnectionPool::grant(Group& group, std::unique_ptr<Connection> connection, bool was_idle) {
  group.waiting.front()->was_idle_ = was_idle;
  answer_first(group, &group.in_use.emplace_back(environment_.io, std::move(connection)), {});
}

// `pipeline` is null if `status` is an error.
void ConnectionPool::answer_first(Group& group, Pipeline* pipeline, Status status) {
  ConnectionClaim& claim = *group.waiting.front();
  group.waiting.pop_front();
  claim.is_waiting_ = false;
  claim.pipeline_ = pipeline;
  if (pipeline != nullptr) pipeline->claims.push_back(&claim);
  const StatusHandler on_ready = claim.on_ready_;  // A copy, since it may destroy the claim.
  on_ready(std::move(status));
}

void ConnectionPool::make_idle(Group& group, std::unique_ptr<Connection> connection) {
  connection->idle([this, &group, expired = connection.get()] {
    take_connection(group.idle, expired);
    schedule_serving();
  });
  group.idle.push_back(std::move(connection));
}

}  // namespace bulkhead
