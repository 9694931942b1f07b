// Tracing, and IO, by which a client reads its trace. The events are those of `--trace`.

#include "browser-process/devtools/domains/domains.h"
#include "browser-process/tracing/trace_session.h"
#include "common/base64.h"

namespace bulkhead::devtools {
namespace {

constexpr std::int64_t kLargestChunk = 1 << 20;

class TracingDomain final : public Domain {
 public:
  explicit TracingDomain(Session& session) : Domain(session) {
    on("Tracing.start", &TracingDomain::start);
    on("Tracing.end", &TracingDomain::end);
    on("IO.read", &TracingDomain::read);
    on("IO.close", &TracingDomain::close);
  }

  ~TracingDomain() override {
    if (is_recording_) trace().stop_recording();
  }

 private:
  struct Stream {
    std::string bytes;
    std::size_t position = 0;
  };

  TraceSession& trace() const { return session().services().trace; }

  void start(const Params& params) {
    if (params.text("streamFormat", "json") != "json" || params.text("streamCompression", "none") != "none")
      throw ProtocolError{"Only uncompressed JSON is supported"};
    const bool returns_stream = params.text("transferMode", "") == "ReturnAsStream";
    or_throw(trace().start_recording());
    returns_stream_ = returns_stream;
    is_recording_ = true;
  }

  void end(const Params& /*params*/, const Responder& responder) {
    if (!std::exchange(is_recording_, false)) throw ProtocolError{"Tracing is not started"};
    const TraceSession::Recorded recorded = trace().stop_recording();
    responder.succeed();

    JsonObject completion = JsonObject().add("dataLossOccurred", recorded.is_cut_short);
    if (returns_stream_) {
      const std::string handle = fmt::format("trace-{}", ++last_stream_);
      streams_[handle] = {JsonObject().add_json("traceEvents", recorded.events).text()};
      completion.add("stream", handle).add("traceFormat", "json").add("streamCompression", "none");
    } else {
      session().emit("Tracing.dataCollected", JsonObject().add_json("value", recorded.events));
    }
    session().emit("Tracing.tracingComplete", completion);
  }

  Stream& stream_named_in(const Params& params) {
    const auto found = streams_.find(params.text("handle"));
    if (found == streams_.end()) throw ProtocolError{"Invalid stream handle", ErrorCode::invalid_params};
    return found->second;
  }

  // In base64, since a chunk may end inside a character.
  JsonObject read(const Params& params) {
    Stream& stream = stream_named_in(params);
    const std::int64_t size = params.integer("size", kLargestChunk);
    const std::int64_t offset = params.integer("offset", static_cast<std::int64_t>(stream.position));
    if (size <= 0) throw Params::invalid("size", "must be positive");
    if (offset < 0 || std::cmp_greater(offset, stream.bytes.size()))
      throw Params::invalid("offset", "is outside the stream");
    const std::string chunk = stream.bytes.substr(offset, std::min(size, kLargestChunk));
    stream.position = offset + chunk.size();
    return JsonObject()
        .add("base64Encoded", true)
        .add("data", encode_base64(chunk))
        .add("eof", stream.position == stream.bytes.size());
  }

  void close(const Params& params) {
    stream_named_in(params);
    streams_.erase(params.text("handle"));
  }

  bool is_recording_ = false;
  bool returns_stream_ = false;
  std::map<std::string, Stream> streams_;
  std::uint64_t last_stream_ = 0;
};

}  // namespace

std::unique_ptr<Domain> make_tracing_domain(Session& session) {
  return std::make_unique<TracingDomain>(session);
}

}  // namespace bulkhead::devtools
