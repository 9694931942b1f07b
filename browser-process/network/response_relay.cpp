#include "browser-process/network/response_relay.h"

namespace bulkhead {

ResponseRelay::~ResponseRelay() {
  ready_.clear();
  while (!requests_.empty()) {
    cancel(requests_.begin()->first);
  }
  usage_.traffic.ipc_messages += channel_.message_count();
}

void ResponseRelay::start(RequestId id, DocumentId document, std::unique_ptr<Fetch> fetch) {
  Request& request = add(id, document, std::move(fetch));
  request.turn.emplace(scheduler_, request.fetch->priority(), [this, id, &request] {
    request.fetch->start(
        [this, id](const Status& response) { response ? send_head(id) : finish(id, response.error()); });
  });
}

void ResponseRelay::resume(RequestId id, DocumentId document, std::unique_ptr<Fetch> fetch_with_response) {
  add(id, document, std::move(fetch_with_response));
  send_head(id);
}

// It skips the queue, as a refusal is small and must not count as an open request.
void ResponseRelay::refuse(RequestId id, Error error) {
  channel_.send(msg::RequestFinished{id, std::move(error)});
}

void ResponseRelay::set_paused(RequestId id, bool is_paused) {
  const auto found = requests_.find(id);
  if (found == requests_.end()) return;
  Request& request = found->second;
  request.is_paused = is_paused;
  if (request.fetch && request.reads_when_resumed) read_chunk(id, request);
}

void ResponseRelay::cancel(RequestId id) {
  const auto found = requests_.find(id);
  if (found == requests_.end()) return;  // It had just finished.
  Request& request = found->second;
  if (request.next_message) std::erase(ready_, id);
  drop_fetch(request);
  --usage_.open_requests;
  usage_.request_bytes -= request.bytes;
  requests_.erase(found);
}

void ResponseRelay::end_requests_of(DocumentId document, const Error& error) {
  std::vector<RequestId> ids;
  for (const auto& [id, request] : requests_) {
    if (request.document == document && request.fetch) ids.push_back(id);
  }
  for (const RequestId id : ids) {
    finish(id, error);
  }
}

ResponseRelay::Request& ResponseRelay::add(RequestId id, DocumentId document, std::unique_ptr<Fetch> fetch) {
  Request& request = requests_[id];
  request.document = document;
  request.bytes = fetch->request_bytes();
  request.fetch = std::move(fetch);
  ++usage_.open_requests;
  usage_.request_bytes += request.bytes;
  return request;
}

void ResponseRelay::send_head(RequestId id) {
  enqueue(id, requests_.at(id).fetch->response_for_renderer(id));
}

void ResponseRelay::read_chunk(RequestId id, Request& request) {
  request.reads_when_resumed = request.is_paused;
  if (request.is_paused) return;
  Fetch& fetch = *request.fetch;
  usage_.traffic.network_bytes += fetch.take_network_bytes();
  fetch.read([this, id](Result<std::string> chunk) {
    if (!chunk) return finish(id, chunk.error());
    if (chunk->empty()) return finish(id, std::nullopt);
    enqueue(id, msg::BodyChunk{id, std::move(*chunk)});
  });
}

void ResponseRelay::finish(RequestId id, std::optional<Error> error) {
  Request& request = requests_.at(id);
  msg::RequestFinished ending = request.fetch->ending_for_renderer(id, std::move(error));
  drop_fetch(request);
  enqueue(id, std::move(ending));
}

void ResponseRelay::drop_fetch(Request& request) {
  if (request.fetch) usage_.traffic.network_bytes += request.fetch->take_network_bytes();
  request.turn.reset();
  request.fetch.reset();
}

void ResponseRelay::enqueue(RequestId id, msg::FromNetwork message) {
  Request& request = requests_.at(id);
  if (!request.next_message) ready_.push_back(id);
  request.next_message = std::move(message);
  flush();
}

void ResponseRelay::flush() {
  while (!ready_.empty() && channel_.backlog_bytes() == 0) {
    const RequestId id = ready_.front();
    ready_.pop_front();
    Request& request = requests_.at(id);
    channel_.send(*std::exchange(request.next_message, std::nullopt));
    request.fetch ? read_chunk(id, request) : cancel(id);
  }
  if (ready_.empty() || std::exchange(awaits_drain_, true)) return;
  channel_.when_drained([this] {
    awaits_drain_ = false;
    flush();
  });
}

}  // namespace bulkhead
