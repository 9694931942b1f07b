// WritableStream as scripts see it, with its writer and its controller: https://streams.spec.whatwg.org/#ws

#include "renderer-process/dom/abort_signal.h"
#include "renderer-process/js/binder.h"
#include "renderer-process/web/scope/exposure.h"
#include "renderer-process/web/values/streams/writable_stream.h"

namespace bulkhead::web {
namespace {

class StreamWriter final : public js::Cell {
 public:
  BULKHEAD_INTERFACE("WritableStreamDefaultWriter", nullptr)

  explicit StreamWriter(WritableStream& stream) : stream_(&stream) {}

  static js::Root<StreamWriter> lock(WritableStream& stream) {
    stream.lock();
    return js::make<StreamWriter>(stream);
  }

  void trace(js::Tracer& tracer) const override { tracer(stream_); }

  js::Root<WritableStream> stream() const {
    if (stream_ == nullptr) throw released();
    return stream_;
  }

  js::Promise ready() const {
    return stream_ != nullptr ? stream_->ready() : quiet_rejection(released().value);
  }
  js::Promise closed() const {
    return stream_ != nullptr ? stream_->closed() : quiet_rejection(released().value);
  }

  void release_lock() {
    if (const js::Root<WritableStream> held = std::exchange(stream_, nullptr)) held->unlock();
  }

 private:
  static js::Exception released() { return js::type_error("the writer was released"); }

  WritableStream* stream_;
};

struct UnderlyingSinkInit {
  js::Callback start;
  js::Callback write;
  js::Callback close;
  js::Callback abort;
  js::Value type;

  void declare(js::Members& members) {
    members({{"start", start}, {"write", write}, {"close", close}, {"abort", abort}, {"type", type}});
  }
};

// Calls a script's `write`, `close` and `abort`.
class WritableController final : public UnderlyingSink {
 public:
  BULKHEAD_INTERFACE("WritableStreamDefaultController", nullptr)

  WritableController(WritableStream& stream, const js::Value& sink, const UnderlyingSinkInit& methods)
      : stream_(stream),
        write_(sink, methods.write),
        close_(sink, methods.close),
        abort_(sink, methods.abort) {}

  void trace(js::Tracer& tracer) const override {
    tracer(&stream_);
    write_.trace(tracer);
    close_.trace(tracer);
    abort_.trace(tracer);
    tracer(signal_);
  }

  void fail(const js::Value& error) { stream_.fail(error); }
  dom::AbortSignal* signal() { return &js::lazily(signal_); }

 private:
  js::Value write(const js::Value& chunk) override { return write_.call({chunk, js::Value::of(this)}); }
  js::Value close() override { return close_.call({}); }
  js::Value abort(const js::Value& reason) override { return abort_.call({reason}); }
  void on_abort_requested(const js::Value& reason) override { signal()->abort(reason); }

  WritableStream& stream_;
  ScriptMethod write_;
  ScriptMethod close_;
  ScriptMethod abort_;
  dom::AbortSignal* signal_ = nullptr;
};

js::Root<WritableStream> construct_writable(const std::optional<js::Object>& given,
                                            const StrategyInit& strategy) {
  const js::Value sink = given.value_or(js::Object());
  const auto methods = js::from_js<UnderlyingSinkInit>(sink);
  if (!methods.type.is_undefined()) throw js::range_error("a sink has no type");
  js::Root<WritableStream> stream = WritableStream::create(QueuingStrategy::from(strategy, 1));
  const js::Root<WritableController> controller = js::make<WritableController>(*stream, sink, methods);
  stream->set_sink(*controller);
  stream->start_after(ScriptMethod(sink, methods.start).call({controller.value()}));
  return stream;
}

WritableStream& if_unlocked(WritableStream& stream) {
  if (stream.is_locked()) throw js::type_error("the stream is locked");
  return stream;
}

}  // namespace

void bind_writable_stream() {
  js::Binder<WritableStream>(kWeb)
      .constructor(construct_writable)
      .getter("locked", &WritableStream::is_locked)
      .method("getWriter", StreamWriter::lock)
      .method("close", [](WritableStream& self) { return if_unlocked(self).close(); })
      .method("abort",
              [](WritableStream& self, const js::Value& reason) { return if_unlocked(self).abort(reason); });
  js::Binder<StreamWriter>(kWeb)
      .constructor(StreamWriter::lock)
      .getter("ready", &StreamWriter::ready)
      .getter("closed", &StreamWriter::closed)
      .getter("desiredSize", [](StreamWriter& self) { return self.stream()->desired_size(); })
      .method("write", [](StreamWriter& self, const js::Value& chunk) { return self.stream()->write(chunk); })
      .method("close", [](StreamWriter& self) { return self.stream()->close(); })
      .method("abort",
              [](StreamWriter& self, const js::Value& reason) { return self.stream()->abort(reason); })
      .method("releaseLock", &StreamWriter::release_lock);
  js::Binder<WritableController>(kWeb)
      .getter("signal", &WritableController::signal)
      .method("error", &WritableController::fail);
}

}  // namespace bulkhead::web
