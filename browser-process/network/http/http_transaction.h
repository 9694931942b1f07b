// One request and its response, on a connection from the pool. It belongs to the network thread.
//
//   claim a connection -> send -> receive until the head is whole -> receive once for each chunk that is read
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "browser-process/network/http/http_request.h"
#include "browser-process/network/http/response.h"
#include "browser-process/network/http/response_parser.h"
#include "browser-process/network/transport/connection_pool.h"
#include "common/task_scope.h"
#include "common/url/url.h"

namespace bulkhead {

class HttpTransaction final : public BodyReader {
 public:
  // Adds what it receives to `received_bytes`, and fills `record`. Both outlive it.
  HttpTransaction(boost::asio::io_context& io, ConnectionPool& pool, const HttpRequest& request,
                  std::uint64_t& received_bytes, TransferRecord& record, HeadHandler on_head);

  void read(ChunkHandler on_chunk) override;

 private:
  void claim_connection();
  void send();
  void receive();
  void on_received(std::string_view bytes);
  void on_connection_lost(Error error, bool has_timed_out = false);
  void recover_or_end_with(Error error);
  void end_with(Error error);
  void deliver_head();
  void deliver_chunk();

  ConnectionPool& pool_;
  Server server_;
  HttpRequest request_;
  std::uint64_t& received_bytes_;
  TransferRecord& record_;
  TimePoint claimed_at_;

  std::optional<ConnectionClaim> claim_;
  int retries_ = 0;
  bool has_heard_server_ = false;
  std::optional<ResponseParser> parser_;  // A new one for each attempt.
  std::optional<Error> failure_;          // Reported after what came before it.

  HeadHandler on_head_;
  ChunkHandler on_chunk_;
  TaskScope tasks_;
};

}  // namespace bulkhead
