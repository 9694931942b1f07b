#include "browser-process/network/fetch/response_body.h"

#include <charconv>

#include "browser-process/network/http/content_decoding.h"

namespace bulkhead {
namespace {

class CountedBody final : public BodyReader {
 public:
  CountedBody(std::unique_ptr<BodyReader> body, std::uint64_t& bytes)
      : body_(std::move(body)), bytes_(bytes) {}

  void read(ChunkHandler on_chunk) override {
    body_->read([this, on_chunk = std::move(on_chunk)](Result<std::string> chunk) {
      if (chunk) bytes_ += chunk->size();
      on_chunk(std::move(chunk));
    });
  }

 private:
  std::unique_ptr<BodyReader> body_;
  std::uint64_t& bytes_;
};

}  // namespace

Result<Flow> decode_body(FetchState& fetch) {
  Hop& hop = *fetch.hop;
  Result<std::unique_ptr<BodyReader>> decoded =
      decode_content(fetch.environment.io, hop.head,
                     std::make_unique<CountedBody>(std::move(hop.body), fetch.encoded_body_bytes));
  if (!decoded) return decoded.error();
  hop.body = std::move(*decoded);
  return Flow::proceed;
}

Status check_length_unless_download(const FetchState& fetch) {
  const Hop& hop = *fetch.hop;
  const bool may_be_download =
      fetch.requester.is_navigation() &&
      (!hop.content_type.starts_with("text/html") || !hop.head.values("Content-Disposition").empty());
  return may_be_download ? Status() : check_declared_length(fetch);
}

Status check_declared_length(const FetchState& fetch) {
  if (fetch.request.method == "HEAD") return {};
  std::uint64_t length = 0;
  for (const std::string_view value : fetch.hop->head.values("Content-Length")) {
    std::from_chars(value.begin(), value.end(), length);
  }
  return length > fetch.environment.options.largest_body ? body_too_large(fetch.environment.options)
                                                         : Status();
}

Error body_too_large(const NetworkOptions& options) {
  return fail("the response is larger than {} MiB", options.largest_body >> 20);
}

}  // namespace bulkhead
