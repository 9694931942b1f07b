#include "browser-process/network/http/decompressor.h"

#include <brotli/decode.h>

#include <cstdint>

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

  std::optional<Step> step(std::string_view input, std::span<char> output) override {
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
    if (result != Z_OK && result != Z_STREAM_END && result != Z_BUF_ERROR) return std::nullopt;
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

class BrotliDecompressor final : public Decompressor {
 public:
  BrotliDecompressor() { BULKHEAD_CHECK(state_ != nullptr); }
  ~BrotliDecompressor() override { BrotliDecoderDestroyInstance(state_); }

  std::optional<Step> step(std::string_view input, std::span<char> output) override {
    const auto* next_in = reinterpret_cast<const std::uint8_t*>(input.data());
    auto* next_out = reinterpret_cast<std::uint8_t*>(output.data());
    std::size_t unread = input.size();
    std::size_t room = output.size();
    const BrotliDecoderResult result =
        BrotliDecoderDecompressStream(state_, &unread, &next_in, &room, &next_out, nullptr);
    if (result == BROTLI_DECODER_RESULT_ERROR) return std::nullopt;
    return Step{input.size() - unread, output.size() - room, result == BROTLI_DECODER_RESULT_SUCCESS};
  }

 private:
  BrotliDecoderState* state_ = BrotliDecoderCreateInstance(nullptr, nullptr, nullptr);
};

}  // namespace

std::unique_ptr<Decompressor> Decompressor::create(std::string_view encoding) {
  if (encoding == "gzip" || encoding == "x-gzip") return std::make_unique<ZlibDecompressor>(true);
  if (encoding == "deflate") return std::make_unique<ZlibDecompressor>(false);
  if (encoding == "br") return std::make_unique<BrotliDecompressor>();
  return nullptr;
}

}  // namespace bulkhead
