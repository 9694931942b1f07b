#include "renderer-process/web/values/streams/readable_stream.h"

#include <algorithm>
#include <array>

#include "renderer-process/js/built_ins.h"
#include "renderer-process/js/exception.h"
#include "renderer-process/js/reaction.h"
#include "renderer-process/js/runtime.h"

namespace bulkhead::web {
namespace {

// Copies a stream into two, as fast as the faster of them is read.
class Tee final : public StreamSink {
 public:
  Tee(ReadableStream& from, ReadableStream& first, ReadableStream& second)
      : original(from), branches{&first, &second} {}

  void trace(js::Tracer& tracer) const override {
    tracer(&original);
    std::ranges::for_each(branches, tracer);
  }

  bool wants_chunk() const override { return std::ranges::any_of(branches, &ReadableStream::wants_chunk); }
  void write(const js::Value& chunk) override {
    std::ranges::for_each(branches, [&](ReadableStream* branch) { branch->enqueue(chunk); });
  }
  void close() override { std::ranges::for_each(branches, &ReadableStream::close); }
  void fail(const js::Value& error) override {
    std::ranges::for_each(branches, [&](ReadableStream* branch) { branch->fail(error); });
  }

  ReadableStream& original;
  const std::array<ReadableStream*, 2> branches;
};

class TeeSource final : public StreamSource {
 public:
  explicit TeeSource(Tee& tee) : tee_(tee) {}

  void trace(js::Tracer& tracer) const override { tracer(&tee_); }

  // Later, so that both branches have one chunk before either gets the next.
  void pull() override {
    js::queue_microtask("stream", [original = js::Root(tee_.original)] { original->read(); });
  }

  js::Value cancel(const js::Value& reason) override {
    if (std::ranges::any_of(tee_.branches, &ReadableStream::is_open)) return {};
    return tee_.original.cancel(reason).value();
  }

 private:
  Tee& tee_;
};

}  // namespace

js::Root<ReadableStream> ReadableStream::of_bytes(std::string_view bytes) {
  js::Root<ReadableStream> stream = js::make<ReadableStream>();
  if (!bytes.empty()) stream->enqueue(js::make_uint8_array(bytes));
  stream->close();
  return stream;
}

void ReadableStream::trace(js::Tracer& tracer) const {
  for (const Queued& queued : queue_) {
    tracer(queued.chunk);
  }
  tracer(size_);
  tracer(error_);
  tracer(source_);
  tracer(sink_);
}

void ReadableStream::set_source(StreamSource& source, const QueuingStrategy& strategy) {
  source_ = &source;
  high_water_mark_ = strategy.high_water_mark;
  size_ = strategy.size;
}

std::optional<double> ReadableStream::desired_size() const {
  if (state_ == State::failed) return std::nullopt;
  return state_ == State::closed ? 0 : high_water_mark_ - queued_size_;
}

bool ReadableStream::wants_chunk() const {
  return is_open() && (desired_size() > 0 || (is_locked() && sink_->wants_chunk()));
}

void ReadableStream::enqueue(const js::Value& chunk) {
  double size = 0;
  try {
    const bool is_awaited = is_locked() && sink_->wants_chunk();
    if (is_open() && !is_awaited) size = size_of_chunk(size_.get(), chunk);
  } catch (const js::Exception& exception) {
    if (!exception.is_termination) fail(exception.value);
    throw;
  }
  if (!is_open()) return;
  queue_.push_back({chunk, size});
  queued_size_ += size;
  flow();
}

void ReadableStream::close() {
  if (!is_open()) return;
  state_ = State::closing;
  flow();
}

void ReadableStream::fail(const js::Value& error) {
  if (state_ == State::closed || state_ == State::failed) return;
  state_ = State::failed;
  error_ = error;
  queue_.clear();
  if (is_locked()) js::Root<StreamSink>(sink_)->fail(error);
}

void ReadableStream::lock(StreamSink& sink) {
  if (is_locked()) throw js::type_error("the stream is locked");
  sink_ = &sink;
  if (state_ == State::closed) sink.close();
  if (state_ == State::failed) sink.fail(error_.get());
}

void ReadableStream::read() {
  is_disturbed_ = true;
  if (source_ != nullptr) source_->before_read();
  flow();
}

void ReadableStream::flow() {
  while (!queue_.empty() && is_locked() && sink_->wants_chunk()) {
    const js::Value chunk = queue_.front().chunk.get();
    queued_size_ = queue_.size() > 1 ? queued_size_ - queue_.front().size : 0;
    queue_.pop_front();
    js::Root<StreamSink>(sink_)->write(chunk);
  }
  if (state_ == State::closing && queue_.empty()) {
    state_ = State::closed;
    if (is_locked()) js::Root<StreamSink>(sink_)->close();
  }
  if (source_ != nullptr && wants_chunk()) source_->pull();
}

js::Promise ReadableStream::cancel(const js::Value& reason) {
  is_disturbed_ = true;
  if (state_ == State::failed) return js::Promise::rejected_with(error_.get());
  if (state_ == State::closed) return js::Promise::resolved_with({});
  queue_.clear();
  state_ = State::closing;
  flow();
  js::Promise cancelled = js::Promise::pending();
  js::promise_of([&] { return source_ != nullptr ? source_->cancel(reason) : js::Value(); })
      .then([cancelled](const js::Value& /*value*/) { cancelled.resolve({}); },
            [cancelled](const js::Value& error) { cancelled.reject(error); });
  return cancelled;
}

std::vector<js::Root<ReadableStream>> ReadableStream::tee() {
  std::vector branches{js::make<ReadableStream>(), js::make<ReadableStream>()};
  const js::Root<Tee> tee = js::make<Tee>(*this, *branches[0], *branches[1]);
  const js::Root<TeeSource> source = js::make<TeeSource>(*tee);
  lock(*tee);
  for (const js::Root<ReadableStream>& branch : branches) {
    branch->set_source(*source);
  }
  return branches;
}

}  // namespace bulkhead::web
