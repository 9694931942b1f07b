#include "browser-process/network/http/content_decoding.h"

#include "browser-process/network/http/decompressor.h"

namespace bulkhead {
namespace {

// Real responses have one, or two by mistake.
constexpr std::size_t kMostEncodings = 2;

// Real text shrinks about tenfold. A body is a bomb once it is both large and far more compressed than that.
constexpr std::uint64_t kHarmlessBytes = std::uint64_t{32} << 20;
constexpr std::uint64_t kLargestRatio = 200;

class DecodingReader final : public BodyReader {
 public:
  DecodingReader(boost::asio::io_context& io, std::string encoding,
                 std::unique_ptr<Decompressor> decompressor, std::unique_ptr<BodyReader> source)
      : encoding_(std::move(encoding)),
        decompressor_(std::move(decompressor)),
        source_(std::move(source)),
        tasks_(io) {}

  void read(ChunkHandler on_chunk) override {
    on_chunk_ = std::move(on_chunk);
    tasks_.post([this] { decode(); });
  }

 private:
  void decode() {
    if (is_finished_) return read_source();  // To its end, so that the connection can be used again.
    std::string output(kChunkBytes, '\0');
    const Result<Decompressor::Step> step = decompressor_->step(input_, output);
    if (!step) return deliver(fail("the response's {} data {}", encoding_, step.error().message));
    input_.erase(0, step->consumed);
    output.resize(step->produced);
    is_finished_ = step->is_finished;

    bytes_in_ += step->consumed;
    bytes_out_ += step->produced;
    if (bytes_out_ > kHarmlessBytes && bytes_out_ > bytes_in_ * kLargestRatio) {
      return deliver(fail("the response is a compression bomb: its {} data expands more than {} times",
                          encoding_, kLargestRatio));
    }
    output.empty() ? read_source() : deliver(std::move(output));
  }

  void read_source() {
    source_->read([this](Result<std::string> chunk) {
      if (!chunk) return deliver(std::move(chunk));
      if (chunk->empty()) return on_source_ended();
      if (is_finished_) return deliver(std::string());  // Browsers ignore what follows the compressed data.
      input_ += *chunk;
      decode();
    });
  }

  void on_source_ended() {
    if (!is_finished_ && bytes_in_ > 0)
      return deliver(fail("the response's {} data was cut short", encoding_));
    deliver(std::string());
  }

  void deliver(Result<std::string> chunk) { std::exchange(on_chunk_, {})(std::move(chunk)); }

  std::string encoding_;
  std::unique_ptr<Decompressor> decompressor_;
  std::unique_ptr<BodyReader> source_;
  std::string input_;
  std::uint64_t bytes_in_ = 0;
  std::uint64_t bytes_out_ = 0;
  bool is_finished_ = false;
  ChunkHandler on_chunk_;
  TaskScope tasks_;
};

}  // namespace

Result<std::unique_ptr<BodyReader>> decode_content(boost::asio::io_context& io, const ResponseHead& head,
                                                   std::unique_ptr<BodyReader> body) {
  std::vector<std::string> encodings = head.list("Content-Encoding");
  if (encodings.size() > kMostEncodings)
    return fail("the response has more than {} content encodings", kMostEncodings);
  // The last one named was applied last.
  for (; !encodings.empty(); encodings.pop_back()) {
    std::unique_ptr<Decompressor> decompressor = Decompressor::create(encodings.back());
    if (!decompressor) break;
    body = std::make_unique<DecodingReader>(io, encodings.back(), std::move(decompressor), std::move(body));
  }
  return body;
}

}  // namespace bulkhead
