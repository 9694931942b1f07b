#include <brotli/encode.h>
#include <zlib.h>

#include "browser-process/network/http/decompressor.h"
#include "tests/browser-process/network/every_model.h"
#include "tests/browser-process/network/scripted_server.h"
#include "tests/browser-process/network/test_network.h"
#include "tests/support/must.h"
#include "tests/support/runner/catch.h"

namespace bulkhead::test {
namespace {

using Catch::EndsWith;

constexpr int kGzipFormat = MAX_WBITS + 16;

std::string zlib_compress(std::string text, int format) {
  z_stream stream{};
  REQUIRE(deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, format, 8, Z_DEFAULT_STRATEGY) == Z_OK);
  std::string packed(deflateBound(&stream, text.size()), '\0');
  stream.next_in = reinterpret_cast<Bytef*>(text.data());
  stream.avail_in = static_cast<uInt>(text.size());
  stream.next_out = reinterpret_cast<Bytef*>(packed.data());
  stream.avail_out = static_cast<uInt>(packed.size());
  REQUIRE(deflate(&stream, Z_FINISH) == Z_STREAM_END);
  packed.resize(stream.total_out);
  deflateEnd(&stream);
  return packed;
}

std::string brotli_compress(const std::string& text) {
  std::size_t size = BrotliEncoderMaxCompressedSize(text.size());
  std::string packed(size, '\0');
  REQUIRE(BrotliEncoderCompress(2, BROTLI_MAX_WINDOW_BITS, BROTLI_MODE_GENERIC, text.size(),
                                reinterpret_cast<const std::uint8_t*>(text.data()), &size,
                                reinterpret_cast<std::uint8_t*>(packed.data())));
  packed.resize(size);
  return packed;
}

std::string load_encoded(std::string_view body, const std::string& encoding,
                         const NetworkOptions& options = {}) {
  const ScriptedServer server({{"/", response(body, {"Content-Encoding: " + encoding})}});
  return TestNetwork(options).load(server.url());
}

std::string load_from(const ScriptedServer::Script& after_request, const NetworkOptions& options) {
  const ScriptedServer server([&](Peer& peer) {
    peer.next_path();
    after_request(peer);
  });
  return TestNetwork(options).load(server.url());
}

TEST_CASE("compressed bodies are decoded") {
  std::string text;
  for (int i = 0; i < 100'000; ++i) {
    text += std::to_string(i * 7919);
  }
  CHECK((load_encoded(zlib_compress(text, kGzipFormat), "GZip") == text));
  CHECK((load_encoded(zlib_compress(text, MAX_WBITS), "deflate") == text));
  CHECK((load_encoded(zlib_compress(text, -MAX_WBITS), "deflate") == text));
  CHECK((load_encoded(brotli_compress(text), "br") == text));
  CHECK((load_encoded(brotli_compress(zlib_compress(text, kGzipFormat)), "gzip, br") == text));
  CHECK(load_encoded(zlib_compress("hi", kGzipFormat) + "junk", "gzip") == "hi");
  CHECK(load_encoded("", "gzip").empty());
  CHECK(load_encoded("plain", "identity") == "plain");
}

TEST_CASE("compressed data that is corrupt, cut short or nested deeply is an error") {
  CHECK(load_encoded("not compressed", "gzip") == "error: the response's gzip data is corrupt");
  CHECK(load_encoded("\xff\xff\xff\xff\xff\xff", "br") == "error: the response's br data is corrupt");
  CHECK(load_encoded(zlib_compress("hello", kGzipFormat).substr(0, 12), "gzip") ==
        "error: the response's gzip data was cut short");
  CHECK(load_encoded("x", "gzip, gzip, gzip") == "error: the response has more than 2 content encodings");
}

TEST_CASE("a compression bomb is stopped") {
  static const std::string zeros(std::size_t{40} << 20, '\0');
  static const std::string gzip_bomb = zlib_compress(zeros, kGzipFormat);
  static const std::string brotli_bomb = brotli_compress(zeros);
  const NetworkOptions options{.model = every_model()};
  CHECK_THAT(load_encoded(gzip_bomb, "gzip", options).substr(0, 100), Catch::Contains("compression bomb"));
  CHECK_THAT(load_encoded(brotli_bomb, "br", options).substr(0, 100), Catch::Contains("compression bomb"));
}

TEST_CASE("Brotli's windows share a budget, and give it back") {
  const std::string packed = brotli_compress(std::string(std::size_t{17} << 20, '\0'));
  std::string output(16, '\0');
  std::vector<std::unique_ptr<Decompressor>> open;
  const auto open_another = [&] {
    return open.emplace_back(Decompressor::create("br"))->step(packed, output);
  };
  while (open.size() < 40 && open_another()) {
  }
  const Result<Decompressor::Step> refused = open_another();
  REQUIRE(!refused);
  CHECK(refused.error().message == "needs more memory than other responses have left");
  open.clear();
  CHECK(open_another());
}

TEST_CASE("a server that resets, hangs up or does not speak HTTP is named, with what it did") {
  const NetworkOptions options{.model = every_model()};
  CHECK_THAT(load_from([](Peer& peer) { peer.reset(); }, options),
             Catch::StartsWith("error: connection reset by 127.0.0.1:"));
  CHECK_THAT(load_from([](Peer& /*peer*/) {}, options), EndsWith("closed the connection without a response"));
  CHECK_THAT(load_from([](Peer& peer) { peer.send("220 ready\r\n"); }, options),
             Catch::Matches("error: bad response from 127.0.0.1:[0-9]+: it is not HTTP"));
}

TEST_CASE("a response that is cut short, or whose headers never end, is an error") {
  const NetworkOptions options{.model = every_model()};
  CHECK_THAT(load_from([](Peer& peer) { peer.send("HTTP/1.1 200 OK\r\nA: b"); }, options),
             EndsWith("its headers were cut short"));
  CHECK_THAT(
      load_from([](Peer& peer) { peer.send("HTTP/1.1 200 OK\r\nContent-Length: 9\r\n\r\nhi"); }, options),
      EndsWith("its body was cut short"));
  const auto endless = [](Peer& peer) {
    peer.send("HTTP/1.1 200 OK\r\n");
    while (peer.send("A: " + std::string(1000, 'b') + "\r\n")) {
    }
  };
  CHECK_THAT(load_from(endless, options), EndsWith("its headers are larger than 256 KiB"));
}

TEST_CASE("what came before a body broke off is still delivered") {
  const ScriptedServer server(ScriptedServer::Routes{
      {"/", "HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n2\r\nhi\r\nzz\r\n"}});
  TestNetwork network({.model = every_model()});
  const Reply& reply = network.open_page(server.url()).fetch(server.url());
  CHECK(reply.body == "hi");
  CHECK_THAT(reply.error, EndsWith("its body has a bad chunk"));
}

TEST_CASE("a body past the limit is an error, at once if its length is declared") {
  const auto endless = [](Peer& peer) {
    peer.send("HTTP/1.1 200 OK\r\n\r\n");
    while (peer.send(std::string(4096, 'x'))) {
    }
  };
  const NetworkModelKind model = every_model();
  CHECK(load_from(endless, {.model = model, .largest_body = 1 << 20}) ==
        "error: the response is larger than 1 MiB");
  // A page is refused by its head. Any other type might have been a download, until it is read as a page.
  for (const char* type : {"text/html", "text/plain"}) {
    const std::string head =
        fmt::format("HTTP/1.1 200 OK\r\nContent-Type: {}\r\nContent-Length: 999999999999\r\n\r\n", type);
    CHECK(load_from([&](Peer& peer) { peer.send(head); }, {.model = model}) ==
          "error: the response is larger than 256 MiB");
  }
}

TEST_CASE("a server that stays silent times out") {
  const ScriptedServer server(ScriptedServer::Routes{});
  const NetworkModelKind model = every_model();
  CHECK(TestNetwork({.model = model, .silence_timeout = std::chrono::milliseconds(50)}).load(server.url()) ==
        fmt::format("error: timed out: 127.0.0.1:{} was silent for 0.05 s", server.port()));
  CHECK_THAT(TestNetwork({.model = model, .connect_timeout = std::chrono::milliseconds(50)})
                 .load("https" + server.url().substr(4)),
             Catch::Contains("timed out"));
}

}  // namespace
}  // namespace bulkhead::test
