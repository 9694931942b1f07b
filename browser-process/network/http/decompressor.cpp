#include "browser-process/network/http/decompressor.h"

#include <brotli/decode.h>
#include <malloc.h>

#include <atomic>
#include <cstdint>
#include <cstdlib>

#define ZLIB_CONST
#include <zlib.h>

#include "common/check.h"

namespace bulkhead {
namespace {

class ZlibDecompressor final : public Decompressor {
 public:
  explicit ZlibDecompressor(bool is_gzip) : is_gzip_(is_gzip) {}
  ~ZlibDecompressor() override {
    if (has_started_) inflateEnd(&stream_);
  }

  Result<Step> step(std::string_view input, std::span<char> output) override {
    if (!has_started_) {
      if (input.empty()) return Step{};
      has_started_ = inflateInit2(&stream_, window_bits(static_cast<std::uint8_t>(input.front()))) == Z_OK;
      BULKHEAD_CHECK(has_started_);
    }
    stream_.next_in = reinterpret_cast<const Bytef*>(input.data());
    stream_.avail_in = static_cast<uInt>(input.size());
    stream_.next_out = reinterpret_cast<Bytef*>(output.data());
    stream_.avail_out = static_cast<uInt>(output.size());
    const int result = inflate(&stream_, Z_NO_FLUSH);
    if (result != Z_OK && result != Z_STREAM_END && result != Z_BUF_ERROR) return fail("is corrupt");
    return Step{input.size() - stream_.avail_in, output.size() - stream_.avail_out, result == Z_STREAM_END};
  }

 private:
  // This is how zlib is told the format. Browsers accept "deflate" with or without zlib's own header.
  int window_bits(std::uint8_t first_byte) const {
    if (is_gzip_) return MAX_WBITS + 16;
    const bool has_zlib_header = (first_byte & 0x0f) == Z_DEFLATED;
    return has_zlib_header ? MAX_WBITS : -MAX_WBITS;
  }

  bool is_gzip_;
  bool has_started_ = false;
  z_stream stream_{};
};

// A few bytes of Brotli can ask for a window of 16 MiB, and a page can have thousands of responses open, so
// all of them share one budget.
constexpr std::size_t kBrotliMemoryBudget = std::size_t{512} << 20;
std::atomic<std::size_t> brotli_memory_in_use = 0;

class BrotliDecompressor final : public Decompressor {
 public:
  BrotliDecompressor() : state_(BrotliDecoderCreateInstance(allocate, release, this)) {
    BULKHEAD_CHECK(state_ != nullptr);
  }
  ~BrotliDecompressor() override { BrotliDecoderDestroyInstance(state_); }

  Result<Step> step(std::string_view input, std::span<char> output) override {
    const auto* next_in = reinterpret_cast<const std::uint8_t*>(input.data());
    auto* next_out = reinterpret_cast<std::uint8_t*>(output.data());
    std::size_t unread = input.size();
    std::size_t room = output.size();
    const BrotliDecoderResult result =
        BrotliDecoderDecompressStream(state_, &unread, &next_in, &room, &next_out, nullptr);
    if (result == BROTLI_DECODER_RESULT_ERROR) {
      return was_refused_memory_ ? fail("needs more memory than other responses have left")
                                 : fail("is corrupt");
    }
    return Step{input.size() - unread, output.size() - room, result == BROTLI_DECODER_RESULT_SUCCESS};
  }

 private:
  static void* allocate(void* self, std::size_t size) {
    constexpr std::size_t kAlwaysGranted = std::size_t{64} << 10;  // The decoder's state, and small windows.
    if (size > kAlwaysGranted && brotli_memory_in_use + size > kBrotliMemoryBudget) {
      static_cast<BrotliDecompressor*>(self)->was_refused_memory_ = true;
      return nullptr;
    }
    void* block = std::malloc(size);
    brotli_memory_in_use += ::malloc_usable_size(block);
    return block;
  }

  static void release(void* /*self*/, void* block) {
    brotli_memory_in_use -= ::malloc_usable_size(block);
    std::free(block);
  }

  bool was_refused_memory_ = false;
  BrotliDecoderState* state_;
};

}  // namespace

std::unique_ptr<Decompressor> Decompressor::create(std::string_view encoding) {
  if (encoding == "gzip" || encoding == "x-gzip") return std::make_unique<ZlibDecompressor>(true);
  if (encoding == "deflate") return std::make_unique<ZlibDecompressor>(false);
  if (encoding == "br") return std::make_unique<BrotliDecompressor>();
  return nullptr;
}

}  // namespace bulkhead
