// One of a renderer's channels, and the responses that are on their way through it. Network thread.
//
// A response sends one message and only then reads on. While the channel has a backlog it sends nothing, so a
// renderer that is busy stops its sources, and each response holds at most one chunk.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <optional>

#include "browser-process/network/fetch/fetch.h"
#include "browser-process/network/request_scheduler.h"
#include "ipc/channel.h"
#include "ipc/messages/network.h"

namespace bulkhead {

using NetworkChannel = ipc::Channel<msg::FromNetwork, msg::ToNetwork>;

// One renderer's account, over all of its channels.
struct RendererUsage {
  RendererTraffic traffic;        // The messages are those of channels that have closed.
  std::size_t open_requests = 0;  // Running, or waiting to start.
  std::size_t request_bytes = 0;  // The URLs, headers and bodies of the open requests.
};

class ResponseRelay {
 public:
  // `usage` and `scheduler` outlive the relay.
  ResponseRelay(NetworkChannel channel, RendererUsage& usage, RequestScheduler& scheduler)
      : channel_(std::move(channel)), usage_(usage), scheduler_(scheduler) {}
  ResponseRelay(const ResponseRelay&) = delete;
  ResponseRelay& operator=(const ResponseRelay&) = delete;
  ~ResponseRelay();

  NetworkChannel& channel() { return channel_; }
  const NetworkChannel& channel() const { return channel_; }
  bool has_request(RequestId id) const { return requests_.contains(id); }

  // Each of these three takes an id that is not in use.
  void start(RequestId id, DocumentId document, std::unique_ptr<Fetch> fetch);
  void resume(RequestId id, DocumentId document, std::unique_ptr<Fetch> fetch_with_response);
  void refuse(RequestId id, Error error);

  void set_paused(RequestId id, bool is_paused);
  void cancel(RequestId id);
  void end_requests_of(DocumentId document, const Error& error);

 private:
  struct Request {
    DocumentId document;
    std::unique_ptr<Fetch> fetch;  // Null once only RequestFinished is left to send.
    std::optional<RequestScheduler::Turn> turn;
    std::size_t bytes = 0;
    bool is_paused = false;
    bool reads_when_resumed = false;
    std::optional<msg::FromNetwork> next_message;
  };

  Request& add(RequestId id, DocumentId document, std::unique_ptr<Fetch> fetch);
  void send_head(RequestId id);
  void read_chunk(RequestId id, Request& request);
  void finish(RequestId id, std::optional<Error> error);
  void drop_fetch(Request& request);
  void enqueue(RequestId id, msg::FromNetwork message);
  void flush();

  NetworkChannel channel_;
  RendererUsage& usage_;
  RequestScheduler& scheduler_;
  std::map<RequestId, Request> requests_;
  std::deque<RequestId> ready_;  // Those with a next message, in turn.
  bool awaits_drain_ = false;
};

}  // namespace bulkhead
