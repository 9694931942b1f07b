// ReadableStream as scripts see it, with its reader and its controller: https://streams.spec.whatwg.org/#rs

#include <algorithm>

#include "renderer-process/js/binder.h"
#include "renderer-process/js/reaction.h"
#include "renderer-process/web/scope/exposure.h"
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

  void declare(js::Members& members) {
    members({{"start", start}, {"pull", pull}, {"cancel", cancel}, {"type", type}});
  }
};

struct ReaderOptions {
  std::optional<std::string> mode;

  void declare(js::Members& members) { members({{"mode", mode}}); }
};

struct IteratorOptions {
  bool prevents_cancel = false;

  void declare(js::Members& members) { members({{"preventCancel", prevents_cancel}}); }
};

class StreamReader final : public StreamSink {
 public:
  BULKHEAD_INTERFACE("ReadableStreamDefaultReader", nullptr)

  static js::Root<StreamReader> lock(ReadableStream& stream) {
    js::Root<StreamReader> reader = js::make<StreamReader>();
    reader->closed_ = quiet_promise().value();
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
    const js::Value error = js::type_error("the reader was released").value;
    if (!closed().is_pending()) closed_ = quiet_promise().value();
    fail(error);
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
    read.resolve(iteration_result(chunk, is_done));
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

// https://streams.spec.whatwg.org/#rs-asynciterator
class StreamIterator final : public js::Cell {
 public:
  BULKHEAD_INTERFACE("ReadableStream AsyncIterator", nullptr)

  StreamIterator(StreamReader& reader, bool cancels) : reader_(reader), cancels_(cancels) {}

  static js::Root<StreamIterator> over(ReadableStream& stream, const IteratorOptions& options) {
    return js::make<StreamIterator>(*StreamReader::lock(stream), !options.prevents_cancel);
  }

  void trace(js::Tracer& tracer) const override { tracer(&reader_); }

  js::Promise next() {
    if (is_finished_) return js::Promise::resolved_with(iteration_result({}, true));
    js::Promise result = reader_.read();
    const auto on_read = [this](const js::Value& read) {
      if (read.get("done").to_boolean()) finish();
    };
    js::when_settled(result.value(), *this, on_read, [this](const js::Value& /*error*/) { finish(); });
    return result;
  }

  js::Promise leave(const js::Value& value) {
    const js::Promise cancelled =
        cancels_ && !is_finished_ ? reader_.cancel(value) : js::Promise::resolved_with({});
    finish();
    js::Promise result = js::Promise::pending();
    cancelled.then(
        [result, value](const js::Value& /*nothing*/) { result.resolve(iteration_result(value, true)); },
        [result](const js::Value& error) { result.reject(error); });
    return result;
  }

 private:
  void finish() {
    is_finished_ = true;
    reader_.release_lock();
  }

  StreamReader& reader_;
  const bool cancels_;
  bool is_finished_ = false;
};

// Calls a script's `start`, `pull` and `cancel`, with one `start` or `pull` under way at a time.
class StreamController final : public StreamSource {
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

js::Root<ReadableStream> construct_stream(const std::optional<js::Object>& given,
                                          const StrategyInit& strategy) {
  const js::Value source = given.value_or(js::Object());
  const auto methods = js::from_js<UnderlyingSourceInit>(source);
  js::Root<ReadableStream> stream = js::make<ReadableStream>();
  const js::Root<StreamController> controller = js::make<StreamController>(*stream, source, methods);
  stream->set_source(*controller, QueuingStrategy::from(strategy, methods.type ? 0 : 1));
  controller->start({source, methods.start});
  return stream;
}

js::Root<StreamReader> get_stream_reader(ReadableStream& stream, const ReaderOptions& options) {
  if (options.mode) throw js::type_error("only default readers are supported");
  return StreamReader::lock(stream);
}

}  // namespace

void bind_readable_stream() {
  js::Binder<ReadableStream>(kWeb)
      .kind(js::Interface::Kind::async_iterable)
      .constructor(construct_stream)
      .getter("locked", &ReadableStream::is_locked)
      .method("getReader", get_stream_reader)
      .method("values", StreamIterator::over)
      .method("pipeTo", pipe_to)
      .method("pipeThrough", pipe_through)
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
  js::Binder<StreamIterator>(0)
      .kind(js::Interface::Kind::async_iterable)
      .method("next", &StreamIterator::next)
      .method("return", &StreamIterator::leave)
      .method("values", [](StreamIterator& self) { return &self; });
  js::Binder<StreamController>(kWeb)
      .getter("desiredSize", [](StreamController& self) { return self.stream().desired_size(); })
      .method("enqueue",
              [](StreamController& self, const js::Value& chunk) { self.open_stream().enqueue(chunk); })
      .method("close", [](StreamController& self) { self.open_stream().close(); })
      .method("error", [](StreamController& self, const js::Value& error) { self.stream().fail(error); });
}

}  // namespace bulkhead::web
