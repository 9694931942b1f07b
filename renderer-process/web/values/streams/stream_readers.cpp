// What scripts read a stream with: https://streams.spec.whatwg.org/#generic-reader-mixin

#include <algorithm>

#include "renderer-process/js/binder.h"
#include "renderer-process/js/reaction.h"
#include "renderer-process/web/scope/exposure.h"
#include "renderer-process/web/values/streams/buffers_to_fill.h"

namespace bulkhead::web {
namespace {

enum class ReaderMode { byob };
constexpr auto idl_names(ReaderMode /*tag*/) {
  return js::names("byob");
}

struct ReaderOptions {
  std::optional<ReaderMode> mode;

  void declare(js::Members& members) { members({{"mode", mode}}); }
};

struct IteratorOptions {
  bool prevents_cancel = false;

  void declare(js::Members& members) { members({{"preventCancel", prevents_cancel}}); }
};

class StreamReader : public StreamSink {
 public:
  BULKHEAD_INTERFACE("ReadableStreamDefaultReader", nullptr)

  template <typename Reader = StreamReader>
  static js::Root<Reader> lock(ReadableStream& stream) {
    js::Root<Reader> reader = js::make<Reader>();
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

 protected:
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

  virtual void end_reads() {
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

 private:
  ReadableStream* stream_ = nullptr;
  js::Traced closed_;
  std::deque<js::Traced> reads_;
};

struct ByobReadOptions {
  js::EnforceRange<std::uint64_t> least_elements{{1}};

  void declare(js::Members& members) { members({{"min", least_elements}}); }
};

// "Bring your own buffer": https://streams.spec.whatwg.org/#byob-reader-class
class ByobReader final : public StreamReader {
 public:
  BULKHEAD_INTERFACE("ReadableStreamBYOBReader", nullptr)

  static js::Root<ByobReader> lock(ReadableStream& stream) {
    if (!stream.is_byte_stream()) throw js::type_error("the stream is not a byte stream");
    return StreamReader::lock<ByobReader>(stream);
  }

  js::Promise read_into(const js::BufferSource& given, const ByobReadOptions& options) {
    js::BufferView view = expect_view(given);
    if (view.length == 0 || options.least_elements == 0U)
      throw js::type_error("the view is empty or detached, or `min` is zero");
    if (options.least_elements > view.length / view.type.element_bytes)
      throw js::range_error("`min` is more than the view holds");
    if (stream().error()) return read();
    view.buffer = js::transfer_buffer(view.buffer);
    if (stream().is_closed() && !wants_chunk()) {
      view.length = 0;
      return js::Promise::resolved_with(iteration_result(view.make_object(), true));
    }
    stream().buffers_to_fill().add(view, options.least_elements * view.type.element_bytes);
    return read();
  }

 private:
  bool brings_buffers() const override { return true; }
  void write(const js::Value& view) override { answer_read(view, stream().is_closed()); }

  // The reads of a closed stream end as their buffers come back.
  void end_reads() override {
    if (closed().is_rejected() || stream().buffers_to_fill().empty()) StreamReader::end_reads();
  }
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

js::Root<StreamReader> get_stream_reader(ReadableStream& stream, const ReaderOptions& options) {
  if (options.mode) return ByobReader::lock(stream);
  return StreamReader::lock(stream);
}

template <typename Reader>
js::Binder<Reader> bind_reader() {
  js::Binder<Reader> binder(kWeb);
  binder.constructor([](ReadableStream& stream) { return Reader::lock(stream); })
      .getter("closed", &Reader::closed)
      .method("cancel", &Reader::cancel)
      .method("releaseLock", &Reader::release_lock);
  return binder;
}

}  // namespace

void bind_stream_readers() {
  js::Binder<ReadableStream>(kWeb)
      .method("getReader", get_stream_reader)
      .method("values", StreamIterator::over);
  bind_reader<StreamReader>().method("read", &StreamReader::read);
  bind_reader<ByobReader>().method("read", &ByobReader::read_into);
  js::Binder<StreamIterator>(0)
      .kind(js::Interface::Kind::async_iterable)
      .method("next", &StreamIterator::next)
      .method("return", &StreamIterator::leave)
      .method("values", [](StreamIterator& self) { return &self; });
}

}  // namespace bulkhead::web
