// ReadableStream as scripts see it, with its reader and its controller: https://streams.spec.whatwg.org/#rs

#include <algorithm>

#include "renderer-process/js/binder.h"
#include "renderer-process/web/bindings.h"
#include "renderer-process/web/fetch/readable_stream.h"
#include "renderer-process/web/scope/exposure.h"

namespace bulkhead::web {
namespace {

class StreamReader final : public StreamSink {
 public:
  BULKHEAD_INTERFACE("ReadableStreamDefaultReader", nullptr)

  static js::Root<StreamReader> lock(ReadableStream& stream) {
    js::Root<StreamReader> reader = js::make<StreamReader>();
    reader->closed_ = js::Promise::pending().value();
    reader->closed().mark_as_handled();
    reader->stream_ = &stream;
    stream.lock(*reader);
    return reader;
  }

  void trace(js::Tracer& tracer) const override {
    tracer(stream_);
    tracer(closed_);
    std::ranges::for_each(reads_, tracer);
  }

  js::Promise closed() const { return js::Promise(closed_.get()); }
  js::Promise cancel(const js::Value& reason) { return stream().cancel(reason); }

  js::Promise read() {
    const js::Root source(stream());
    js::Promise result = js::Promise::pending();
    reads_.emplace_back(result.value());
    source->read();
    if (!closed().is_pending()) end_reads();
    return result;
  }

  void release_lock() {
    if (stream_ == nullptr) return;
    std::exchange(stream_, nullptr)->unlock();
    fail(js::type_error("the reader was released").value);
  }

 private:
  bool wants_chunk() const override { return !reads_.empty(); }
  void write(const js::Value& chunk) override { answer_read(chunk, false); }

  void close() override {
    closed().resolve({});
    end_reads();
  }

  void fail(const js::Value& error) override {
    if (closed().is_pending()) closed().reject(error);
    end_reads();
  }

  void end_reads() {
    while (!reads_.empty()) {
      closed().is_rejected() ? take_read().reject(closed().result()) : answer_read({}, true);
    }
  }

  void answer_read(const js::Value& chunk, bool is_done) {
    const js::Promise read = take_read();
    const js::Value result = js::Value::object();
    result.set("done", js::Value::boolean(is_done));
    result.set("value", chunk);
    read.resolve(result);
  }

  js::Promise take_read() {
    js::Promise oldest(reads_.front().get());
    reads_.pop_front();
    return oldest;
  }

  ReadableStream& stream() const {
    if (stream_ == nullptr) throw js::type_error("the reader was released");
    return *stream_;
  }

  ReadableStream* stream_ = nullptr;
  js::Traced closed_;
  std::deque<js::Traced> reads_;
};

// Calls a script's `start`, `pull` and `cancel`, with one `start` or `pull` under way at a time.
class StreamController final : public StreamSource {
 public:
  BULKHEAD_INTERFACE("ReadableStreamDefaultController", nullptr)

  StreamController(ReadableStream& stream, const js::Value& source) : stream_(stream), source_(source) {}

  void trace(js::Tracer& tracer) const override {
    tracer(&stream_);
    tracer(source_);
  }

  ReadableStream& stream() const { return stream_; }
  ReadableStream& open_stream() const {
    if (!stream_.is_open()) throw js::type_error("the stream is closed");
    return stream_;
  }

  void start() { wait_for(call("start", js::Value::of(this))); }

  void pull() override {
    should_pull_again_ = is_busy_;
    if (std::exchange(is_busy_, true)) return;
    try {
      wait_for(call("pull", js::Value::of(this)));
    } catch (const js::Exception& exception) {
      if (exception.is_termination) throw;
      stream_.fail(exception.value);
    }
  }

  js::Value cancel(const js::Value& reason) override { return call("cancel", reason); }

 private:
  js::Value call(const char* name, const js::Value& argument) const {
    const js::Value method = source_.get().get(name);
    return method.is_undefined() ? method : method.call(source_.get(), {argument});
  }

  void wait_for(const js::Value& result) {
    const js::Root self(this);
    js::Promise::resolved_with(result).then(
        [self](const js::Value& /*value*/) {
          self->is_busy_ = false;
          if (self->should_pull_again_ && self->stream_.wants_chunk()) self->pull();
        },
        [self](const js::Value& error) { self->stream_.fail(error); });
  }

  ReadableStream& stream_;
  js::Traced source_;
  bool is_busy_ = true;
  bool should_pull_again_ = true;
};

js::Root<ReadableStream> construct_stream(const js::Value& source, const js::Value& strategy) {
  js::Root<ReadableStream> stream = js::make<ReadableStream>();
  const js::Root<StreamController> controller = js::make<StreamController>(*stream, source);
  stream->set_source(*controller, js::option<double>(strategy, "highWaterMark").value_or(1));
  controller->start();
  return stream;
}

}  // namespace

void bind_streams() {
  js::Binder<ReadableStream>(kWeb)
      .constructor(construct_stream)
      .getter("locked", &ReadableStream::is_locked)
      .method("getReader", StreamReader::lock)
      .method("tee", &ReadableStream::tee)
      .method("cancel", [](ReadableStream& stream, const js::Value& reason) {
        if (stream.is_locked()) throw js::type_error("the stream is locked");
        return stream.cancel(reason);
      });
  js::Binder<StreamReader>(kWeb)
      .constructor(StreamReader::lock)
      .getter("closed", &StreamReader::closed)
      .method("read", &StreamReader::read)
      .method("cancel", &StreamReader::cancel)
      .method("releaseLock", &StreamReader::release_lock);
  js::Binder<StreamController>(kWeb)
      .getter("desiredSize", [](StreamController& self) { return self.stream().desired_size(); })
      .method("enqueue",
              [](StreamController& self, const js::Value& chunk) { self.open_stream().enqueue(chunk); })
      .method("close", [](StreamController& self) { self.open_stream().close(); })
      .method("error", [](StreamController& self, const js::Value& error) { self.stream().fail(error); });
}

}  // namespace bulkhead::web
