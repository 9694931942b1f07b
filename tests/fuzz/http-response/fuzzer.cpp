// The input is what a server sends: a head, and a body in any framing and content coding. Whatever comes of
// it must not depend on the pieces in which it arrives.
#include <boost/asio/io_context.hpp>

#include "browser-process/network/http/content_decoding.h"
#include "browser-process/network/http/response_parser.h"
#include "tests/fuzz/support/fuzz.h"

namespace bulkhead {
namespace {

constexpr std::size_t kMostDecodedBytes = std::size_t{1} << 20;  // Beyond this, a bomb only wastes time.

struct Parsed {
  std::optional<ResponseHead> head;
  std::string body;
  bool is_complete = false;
};

Parsed parse(std::string_view wire, std::size_t piece_size) {
  ResponseParser parser;
  Parsed parsed;
  for (bool goes_on = true; goes_on && !parser.is_done();) {
    const std::string_view piece =
        wire.substr(0, piece_size);  // The empty one at the end closes the connection.
    wire.remove_prefix(piece.size());
    const Status status = parser.feed(piece);
    if (std::optional<ResponseHead> head = parser.take_head()) parsed.head = std::move(head);
    parsed.body += parser.take_body();
    parsed.is_complete = status && parser.is_done();
    goes_on = status && !piece.empty();
  }
  return parsed;
}

class PieceReader final : public BodyReader {
 public:
  PieceReader(boost::asio::io_context& io, std::string_view body, std::size_t piece_size)
      : unread_(body), piece_size_(piece_size), tasks_(io) {}

  void read(ChunkHandler on_chunk) override {
    const std::string piece(unread_.substr(0, piece_size_));
    unread_.remove_prefix(piece.size());
    tasks_.post([on_chunk = std::move(on_chunk), piece] { on_chunk(piece); });
  }

 private:
  std::string_view unread_;
  std::size_t piece_size_;
  TaskScope tasks_;
};

// None if the coding is broken, or if it expands too far.
std::optional<std::string> decode(const Parsed& parsed, std::size_t piece_size) {
  boost::asio::io_context io;
  const auto reader =
      decode_content(io, *parsed.head, std::make_unique<PieceReader>(io, parsed.body, piece_size));
  if (!reader) return std::nullopt;
  std::string decoded;
  while (decoded.size() < kMostDecodedBytes) {
    std::optional<Result<std::string>> chunk;
    (*reader)->read([&](Result<std::string> read) { chunk = std::move(read); });
    io.restart();
    io.run();
    BULKHEAD_CHECK(chunk.has_value());  // A read that is never answered would hang its request.
    if (!*chunk) break;
    if ((*chunk)->empty()) return decoded;
    decoded += **chunk;
  }
  return std::nullopt;
}

}  // namespace

void fuzz(std::string_view input) {
  const std::size_t piece_size = 1 + input.size() % 13;
  const Parsed whole = parse(input, kChunkBytes);
  const Parsed in_pieces = parse(input, piece_size);
  BULKHEAD_CHECK(whole.is_complete == in_pieces.is_complete);
  if (!whole.is_complete) return;

  BULKHEAD_CHECK(whole.head && in_pieces.head && whole.head->status == in_pieces.head->status);
  BULKHEAD_CHECK(whole.body == in_pieces.body);
  for (const msg::Header& header : whole.head->headers) {
    BULKHEAD_CHECK((header.name + header.value).find_first_of("\r\n") == std::string::npos);
  }
  const std::optional<std::string> decoded_whole = decode(whole, kChunkBytes);
  const std::optional<std::string> decoded_in_pieces = decode(whole, piece_size);
  if (decoded_whole && decoded_in_pieces) BULKHEAD_CHECK(decoded_whole == decoded_in_pieces);
}

}  // namespace bulkhead
