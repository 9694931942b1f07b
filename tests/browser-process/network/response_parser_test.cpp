#include "browser-process/network/http/response_parser.h"

#include <random>

#include "tests/support/runner/catch.h"

namespace bulkhead::test {
namespace {

// "STATUS BODY", with "+" after it if the connection can be reused, or else the error.
std::string parse_in_pieces(std::string_view wire, std::size_t piece) {
  ResponseParser parser;
  while (!parser.is_done()) {
    const std::string_view bytes = wire.substr(0, piece);
    wire.remove_prefix(bytes.size());
    if (const Status fed = parser.feed(bytes); !fed) return fed.error().message;
  }
  return fmt::format("{} {}{}", parser.take_head()->status, parser.take_body(),
                     parser.can_reuse_connection() ? "+" : "");
}

// However the bytes are cut up, the result is the same.
std::string parse_response(std::string_view wire) {
  const std::string whole = parse_in_pieces(wire, wire.size());
  for (std::size_t piece = 1; piece < wire.size(); ++piece) {
    INFO("in pieces of " << piece);
    CHECK(parse_in_pieces(wire, piece) == whole);
  }
  return whole;
}

const std::string kChunkedHead = "HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n";

TEST_CASE("a body ends at its length, at its last chunk, or with its connection") {
  CHECK(parse_response("HTTP/1.1 200 OK\r\nContent-Length: 2\r\n\r\nhi") == "200 hi+");
  CHECK(parse_response(kChunkedHead + "2;a=b\r\nhi\r\nA\r\n0123456789\r\n0\r\n\r\n") == "200 hi0123456789+");
  CHECK(parse_response(kChunkedHead + "2\r\nhi\r\n0\r\nTrailer: x\r\n\r\n") == "200 hi+");
  CHECK(parse_response(kChunkedHead + "0\r\n\r\n") == "200 +");
  CHECK(parse_response("HTTP/1.1 200 OK\r\n\r\nhi") == "200 hi");
  CHECK(parse_response("HTTP/1.1 204 No Content\r\n\r\n") == "204 +");
}

TEST_CASE("a connection is reused only if its version and headers allow that") {
  CHECK(parse_response("HTTP/1.0 200 OK\r\nContent-Length: 2\r\n\r\nhi") == "200 hi");
  CHECK(parse_response("HTTP/1.0 200 OK\r\nConnection: Keep-Alive\r\nContent-Length: 2\r\n\r\nhi") ==
        "200 hi+");
  CHECK(parse_response("HTTP/1.1 200 OK\r\nConnection: close\r\nContent-Length: 2\r\n\r\nhi") == "200 hi");
  CHECK(parse_in_pieces("HTTP/1.1 200 OK\r\nContent-Length: 2\r\n\r\nhi and more", 100) == "200 hi+");
}

TEST_CASE("what follows a response is kept for the next") {
  ResponseParser parser;
  REQUIRE(parser.feed(kChunkedHead + "2\r\nhi\r\n0\r\n\r\nHTTP/1.1 4"));
  CHECK(parser.take_body() == "hi");
  CHECK(parser.take_excess() == "HTTP/1.1 4");
}

TEST_CASE("interim responses are skipped, and sloppy heads that browsers accept are accepted") {
  CHECK(parse_response("HTTP/1.1 103 Hints\r\nLink: x\r\n\r\nHTTP/1.1 404 No\r\n\r\nhi") == "404 hi");
  CHECK(parse_response("\r\nHTTP/1.1 200\nA: b\n c\nContent-Length: 2\n\nhi") == "200 hi+");
}

TEST_CASE("a connection is not reused after a head that a proxy might have read differently") {
  const std::string ok = "HTTP/1.1 200 OK\r\n";
  CHECK(parse_response(ok + "Content-Length : 2\r\n\r\nhi") == "200 hi");
  CHECK(parse_response(ok + "nonsense\r\nContent-Length: 2\r\n\r\nhi") == "200 hi");
  CHECK(parse_response(ok + "A: b\rContent-Length: 2\r\n\r\nhi") == "200 hi");
  CHECK(parse_response(ok + "Content-Length: 1\r\nTransfer-Encoding: chunked\r\n\r\n2\r\nhi\r\n0\r\n\r\n") ==
        "200 hi");
}

TEST_CASE("a head may end with its connection only where there is no TLS") {
  CHECK(parse_response("HTTP/1.1 200 OK\r\nContent-Length: 0\r\n") == "200 ");
  ResponseParser parser(false, true);
  REQUIRE(parser.feed("HTTP/1.1 200 OK\r\nContent-Length: 0\r\n"));
  CHECK(!parser.feed({}));
  CHECK(!parser.take_head());
}

TEST_CASE("a broken response is refused with what is wrong with it") {
  CHECK(parse_response("SSH-2.0-OpenSSH") == "it is not HTTP");
  CHECK(parse_response("HTTP/1.1 200 OK\r\nContent-") == "its headers were cut short");
  CHECK(parse_response("HTTP/1.1 200 OK\r\nContent-Length: 3\r\n\r\nhi") == "its body was cut short");
  CHECK(parse_response(kChunkedHead + "2\r\nhi\r\n") == "its body was cut short");
  CHECK(parse_response(kChunkedHead + "zz\r\nhi\r\n0\r\n\r\n") == "its body has a bad chunk");
  CHECK(parse_response(kChunkedHead + "1\r\nhi\r\n0\r\n\r\n") == "its body has a bad chunk");
  CHECK(parse_response(kChunkedHead + "fffffffffffffffff\r\n") == "its body has a bad chunk");
  CHECK_THAT(parse_response("HTTP/1.1 200 OK\r\nContent-Length: 1\r\nContent-Length: 2\r\n\r\nhi"),
             Catch::Matches("it is malformed .*Content-Length.*"));
}

TEST_CASE("a damaged response either parses or is refused, however it is cut up") {
  const std::vector<std::string> originals = {
      kChunkedHead + "2;a=\"b\"\r\nhi\r\n0\r\nA: b\r\n c\r\n\r\n", kChunkedHead + "0\r\n\r\n",
      "HTTP/1.1 100 Go\r\n\r\nHTTP/1.0 200 OK\r\nA: b\r\n\tc\r\nContent-Length: 2\r\n\r\nhi"};
  const std::string_view damage = "\r\n\r\n 0019f:;=\",\x01\xff";
  std::mt19937 random(1);
  int parsed = 0;
  constexpr int kRounds = 30'000;
  for (int round = 0; round < kRounds; ++round) {
    std::string wire = originals[random() % originals.size()];
    for (auto edits = 1 + random() % 3; edits > 0; --edits) {
      const std::size_t at = random() % wire.size();
      const std::size_t removed = random() % 2;
      wire.replace(at, removed, damage.substr(random() % damage.size(), 1));
    }
    if (parse_in_pieces(wire, 1 + random() % 9).starts_with("200 ")) ++parsed;
  }
  CHECK(parsed > 0);
  CHECK(parsed < kRounds);
}

TEST_CASE("nothing in a response's framing can go on without end") {
  const auto endless = [](std::string wire, std::string_view repeated) {
    while (wire.size() < 2 * kLargestResponseHead) {
      wire += repeated;
    }
    return parse_in_pieces(wire, kChunkBytes);
  };
  const std::string too_large = "its headers are larger than 256 KiB";
  CHECK(endless("HTTP/1.1 200 OK\r\n", "A: b\r\n") == too_large);
  CHECK(endless("HTTP/1.1 200 OK\r\nA: ", "b") == too_large);
  CHECK(endless("", "HTTP/1.1 100 Continue\r\n\r\n") == too_large);
  CHECK(endless("", "\r\n") == too_large);
  CHECK(endless(kChunkedHead + "1;", "a") == "its body has a chunk header or trailers without end");
  CHECK(endless(kChunkedHead + "0\r\n", "A: b\r\n") == "its body has a chunk header or trailers without end");
}

TEST_CASE("a response may have one very long header, but not thousands of short ones") {
  std::string many = "HTTP/1.1 200 OK\r\n";
  for (int i = 0; i < 3000; ++i) {
    many += "A:\r\n";
  }
  CHECK(parse_in_pieces(many + "\r\n", kChunkBytes) == "it has more than 2048 headers");
  CHECK(parse_in_pieces("HTTP/1.1 200 OK\r\nA: " + std::string(200'000, 'b') + "\r\n\r\nhi", kChunkBytes) ==
        "200 hi");
}

}  // namespace
}  // namespace bulkhead::test
