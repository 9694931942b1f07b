// ReadableStream as scripts see it, with its controllers: https://streams.spec.whatwg.org/#rs

#include "renderer-process/js/binder.h"
#include "renderer-process/js/reaction.h"
#include "renderer-process/web/scope/exposure.h"
#include "renderer-process/web/values/streams/buffers_to_fill.h"
#include "renderer-process/web/values/streams/readable_stream.h"
#include "renderer-process/web/values/streams/stream_pipe.h"

namespace bulkhead::web {
namespace {

enum class StreamType { bytes };
constexpr auto idl_names(StreamType /*tag*/) {
  return js::names("bytes");
}

struct UnderlyingSourceInit {
  js::Callback start;
  js::Callback pull;
  js::Callback cancel;
  std::optional<StreamType> type;
  std::optional<js::EnforceRange<std::uint64_t>> chunk_bytes;

  void declare(js::Members& members) {
    members({{"start", start},
             {"pull", pull},
             {"cancel", cancel},
             {"type", type},
             {"autoAllocateChunkSize", chunk_bytes}});
  }
};

// Calls a script's `start`, `pull` and `cancel`, with one `start` or `pull` under way at a time.
class StreamController : public StreamSource {
 public:
  BULKHEAD_INTERFACE("ReadableStreamDefaultController", nullptr)

  StreamController(ReadableStream& stream, const js::Value& source, const UnderlyingSourceInit& methods)
      : stream_(stream), pull_(source, methods.pull), cancel_(source, methods.cancel) {}

  void trace(js::Tracer& tracer) const override {
    tracer(&stream_);
    pull_.trace(tracer);
    cancel_.trace(tracer);
  }

  ReadableStream& stream() const { return stream_; }
  ReadableStream& open_stream() const {
    if (!stream_.is_open()) throw js::type_error("the stream is closed");
    return stream_;
  }

  void start(const ScriptMethod& method) { wait_for(method.call({js::Value::of(this)})); }

  void pull() override {
    should_pull_again_ = is_busy_;
    if (std::exchange(is_busy_, true)) return;
    wait_for(js::promise_of([this] { return pull_.call({js::Value::of(this)}); }).value());
  }

  js::Value cancel(const js::Value& reason) override { return cancel_.call({reason}); }

 private:
  void wait_for(const js::Value& result) {
    const auto on_ready = [this](const js::Value& /*value*/) {
      is_busy_ = false;
      if (should_pull_again_ && stream_.wants_chunk()) pull();
    };
    js::when_settled(result, *this, on_ready, [this](const js::Value& error) { stream_.fail(error); });
  }

  ReadableStream& stream_;
  ScriptMethod pull_;
  ScriptMethod cancel_;
  bool is_busy_ = true;
  bool should_pull_again_ = true;
};

class ByteStreamController final : public StreamController {
 public:
  BULKHEAD_INTERFACE("ReadableByteStreamController", nullptr)

  ByteStreamController(ReadableStream& stream, const js::Value& source, const UnderlyingSourceInit& methods)
      : StreamController(stream, source, methods),
        chunk_bytes_(methods.chunk_bytes ? methods.chunk_bytes->value : 0) {
    stream.make_byte_stream();
    stream.buffers_to_fill().lend_to_source();
  }

  void enqueue(const js::BufferSource& chunk) {
    js::BufferView view = expect_view(chunk);
    if (view.length == 0) throw js::type_error("the chunk is empty, or its buffer is detached");
    BuffersToFill& buffers = open_stream().buffers_to_fill();
    view = {js::transfer_buffer(view.buffer), view.offset, view.length};
    buffers.before_enqueue();
    stream().enqueue(view.make_object());
  }

  void close() {
    open_stream().close();
    if (const std::optional<js::Value> error = stream().error()) throw js::Exception{*error};
  }

 private:
  // With `autoAllocateChunkSize`, the source always has a buffer to write to.
  void before_read() override {
    if (chunk_bytes_ == 0 || !stream().is_open() || stream().has_queued() ||
        stream().sink()->brings_buffers())
      return;
    stream().buffers_to_fill().add({js::make_zeroed_buffer(chunk_bytes_), 0, chunk_bytes_}, 1);
  }

  std::size_t chunk_bytes_;
};

template <typename Controller>
js::Binder<Controller> bind_controller() {
  js::Binder<Controller> binder(kWeb);
  binder.getter("desiredSize", [](Controller& self) { return self.stream().desired_size(); })
      .method("error", [](Controller& self, const js::Value& error) { self.stream().fail(error); });
  return binder;
}

js::Root<ReadableStream> construct_stream(const std::optional<js::Object>& given,
                                          const StrategyInit& strategy) {
  const js::Value source = given.value_or(js::Object());
  const auto methods = js::from_js<UnderlyingSourceInit>(source);
  js::Root<ReadableStream> stream = js::make<ReadableStream>();
  if (methods.type && !strategy.size.is_undefined())
    throw js::range_error("a byte stream's strategy has no size");
  if (methods.type && methods.chunk_bytes && *methods.chunk_bytes == 0U)
    throw js::type_error("autoAllocateChunkSize is zero");
  const js::Root<StreamController> controller =
      methods.type ? js::Root<StreamController>(js::make<ByteStreamController>(*stream, source, methods))
                   : js::make<StreamController>(*stream, source, methods);
  stream->set_source(*controller, QueuingStrategy::from(strategy, methods.type ? 0 : 1));
  controller->start({source, methods.start});
  return stream;
}

}  // namespace

void bind_readable_stream() {
  js::Binder<ReadableStream>(kWeb)
      .kind(js::Interface::Kind::async_iterable)
      .constructor(construct_stream)
      .getter("locked", &ReadableStream::is_locked)
      .method("pipeTo", pipe_to)
      .method("pipeThrough", pipe_through)
      .method("tee", tee)
      .method("cancel", [](ReadableStream& stream, const js::Value& reason) {
        if (stream.is_locked()) throw js::type_error("the stream is locked");
        return stream.cancel(reason);
      });
  bind_controller<StreamController>()
      .method("enqueue",
              [](StreamController& self, const js::Value& chunk) { self.open_stream().enqueue(chunk); })
      .method("close", [](StreamController& self) { self.open_stream().close(); });
  bind_controller<ByteStreamController>()
      .getter("byobRequest",
              [](ByteStreamController& self) { return self.stream().buffers_to_fill().request(); })
      .method("enqueue", &ByteStreamController::enqueue)
      .method("close", &ByteStreamController::close);
  bind_byob_request();
  bind_stream_readers();
}

}  // namespace bulkhead::web
