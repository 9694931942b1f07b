// The part of ConnectionPool that sends a request before the last has been answered, and recovers when that
// goes wrong: https://www.rfc-editor.org/rfc/rfc9112#section-9.3.2
#include "browser-process/network/transport/connection_pool.h"
#include "common/log.h"

namespace bulkhead {
namespace {

constexpr std::size_t kMostLessons = 4096;  // Or a page could fill the memory with the names of servers.

}  // namespace

// The shortest that the first waiting claim may join. Null if there is none.
Pipeline* ConnectionPool::pipeline_to_join(Group& group) const {
  const ConnectionClaim& claim = *group.waiting.front();
  const auto lesson = lessons_.find(claim.server_);
  if (!claim.may_pipeline_ || lesson == lessons_.end() || lesson->second != Pipelining::works) return nullptr;

  Pipeline* shortest = nullptr;
  for (Pipeline& pipeline : group.in_use) {
    if (pipeline.has_orphans || !pipeline.claims.front()->may_pipeline_) continue;
    if (pipeline.claims.size() < (shortest != nullptr ? shortest->claims.size() : kDeepestPipeline))
      shortest = &pipeline;
  }
  return shortest;
}

void ConnectionPool::join_pipeline(Group& group) {
  Pipeline& pipeline = *pipeline_to_join(group);
  pipeline.was_shared = true;
  if (!pipeline.patience.is_running()) watch_for_stall(group, pipeline);
  group.waiting.front()->is_owed_first_byte_ = true;
  answer_first(group, &pipeline, {});
}

void ConnectionPool::pass_turn(Group& group, Pipeline& pipeline) {
  watch_for_stall(group, pipeline);
  ConnectionClaim& next = *pipeline.claims.front();
  if (next.on_turn_) next.read(std::exchange(next.on_turn_, {}));
}

void ConnectionPool::watch_for_stall(Group& group, Pipeline& pipeline) {
  pipeline.patience.start(environment_.options.pipeline_timeout,
                          [this, &group, &pipeline] { on_stalled(group, pipeline); });
}

// Either the server has swallowed a request, or a slow response is holding up those behind it.
void ConnectionPool::on_stalled(Group& group, Pipeline& pipeline) {
  ConnectionClaim& first = *pipeline.claims.front();
  if (first.is_owed_first_byte_) {
    first.blame_pipelining();
    retire(group, pipeline, false);
  } else {
    requeue_after(group, pipeline, 1);
  }
  schedule_serving();
}

// Sends all but the first `kept` claims back to the queue, to go alone.
void ConnectionPool::requeue_after(Group& group, Pipeline& pipeline, std::size_t kept) {
  for (; pipeline.claims.size() > kept; pipeline.claims.pop_back()) {
    ConnectionClaim& claim = *pipeline.claims.back();
    claim.pipeline_ = nullptr;
    claim.on_turn_ = nullptr;
    claim.is_waiting_ = true;
    claim.may_pipeline_ = false;
    claim.is_owed_first_byte_ = false;
    insert_by_ticket(group, claim);
    pipeline.has_orphans = true;
  }
}

// A server that has broken a pipeline is not trusted again.
void ConnectionPool::learn(const Server& server, Pipelining lesson) {
  if (!environment_.options.pipelines) return;
  if (lessons_.size() >= kMostLessons) lessons_.clear();
  Pipelining& known = lessons_.try_emplace(server, Pipelining::works).first->second;
  if (lesson == Pipelining::is_broken && std::exchange(known, lesson) != lesson) {
    log::info("{} broke a pipeline, so its requests now go one at a time", server.address.serialize());
  }
}

}  // namespace bulkhead
