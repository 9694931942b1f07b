#include "renderer-process/web/values/streams/readable_stream.h"

#include <algorithm>

#include "renderer-process/js/built_ins.h"
#include "renderer-process/js/exception.h"
#include "renderer-process/js/reaction.h"
#include "renderer-process/web/values/streams/buffers_to_fill.h"

namespace bulkhead::web {
namespace {

double byte_count(const js::Value& chunk) {
  return static_cast<double>(js::BufferView::of(chunk)->length);
}

}  // namespace

js::Root<ReadableStream> ReadableStream::of_bytes(std::string_view bytes) {
  js::Root<ReadableStream> stream = js::make<ReadableStream>();
  stream->make_byte_stream();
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
  tracer(buffers_);
}

void ReadableStream::set_source(StreamSource& source, const QueuingStrategy& strategy) {
  source_ = &source;
  high_water_mark_ = strategy.high_water_mark;
  size_ = strategy.size;
}

BuffersToFill& ReadableStream::buffers_to_fill() {
  return js::lazily(buffers_, *this);
}

std::optional<double> ReadableStream::desired_size() const {
  if (state_ == State::failed) return std::nullopt;
  return state_ == State::closed ? 0 : high_water_mark_ - queued_size_;
}

bool ReadableStream::wants_chunk() const {
  return is_open() && (desired_size() > 0 || (is_locked() && sink_->wants_chunk()));
}

void ReadableStream::enqueue(const js::Value& chunk) {
  if (!is_open()) return;
  double size = is_byte_stream_ ? byte_count(chunk) : 0;
  try {
    const bool is_awaited = is_locked() && sink_->wants_chunk();
    if (!is_byte_stream_ && !is_awaited) size = size_of_chunk(size_.get(), chunk);
  } catch (const js::Exception& exception) {
    if (!exception.is_termination) fail(exception.value);
    throw;
  }
  if (state_ == State::closed || state_ == State::failed) return;  // The strategy has seen to that.
  queue_.push_back({chunk, size});
  queued_size_ += size;
  flow();
}

void ReadableStream::put_back(const js::Value& bytes) {
  queue_.push_front({bytes, byte_count(bytes)});
  queued_size_ += queue_.front().size;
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
  if (buffers_ != nullptr) buffers_->clear();
  if (is_locked()) js::Root<StreamSink>(sink_)->fail(error);
}

void ReadableStream::lock(StreamSink& sink) {
  if (is_locked()) throw js::type_error("the stream is locked");
  sink_ = &sink;
  if (state_ == State::closed) sink.close();
  if (state_ == State::failed) sink.fail(error_.get());
}

void ReadableStream::unlock() {
  sink_ = nullptr;
  if (buffers_ != nullptr) buffers_->abandon();
}

void ReadableStream::read() {
  is_disturbed_ = true;
  if (source_ != nullptr) source_->before_read();
  flow();
}

void ReadableStream::flow() {
  while (!queue_.empty() && is_locked() && sink_->wants_chunk()) {
    const js::Value chunk = queue_.front().chunk.get();
    queued_size_ = std::max(0.0, queued_size_ - queue_.front().size);
    queue_.pop_front();
    sink_->brings_buffers() ? buffers_->fill_from(chunk) : js::Root<StreamSink>(sink_)->write(chunk);
  }
  if (state_ == State::closing && queue_.empty()) finish_closing();
  if (source_ != nullptr && wants_chunk()) source_->pull();
}

void ReadableStream::finish_closing() {
  if (buffers_ != nullptr && buffers_->has_part_of_an_element())
    return fail(js::type_error("the stream ends in the middle of an element").value);
  state_ = State::closed;
  if (is_locked()) js::Root<StreamSink>(sink_)->close();
  if (buffers_ != nullptr) buffers_->stream_has_closed();
}

js::Promise ReadableStream::cancel(const js::Value& reason) {
  is_disturbed_ = true;
  if (state_ == State::failed) return js::Promise::rejected_with(error_.get());
  if (state_ == State::closed) return js::Promise::resolved_with({});
  queue_.clear();
  if (buffers_ != nullptr) buffers_->clear();
  state_ = State::closing;
  flow();
  js::Promise cancelled = js::Promise::pending();
  js::promise_of([&] { return source_ != nullptr ? source_->cancel(reason) : js::Value(); })
      .then([cancelled](const js::Value& /*value*/) { cancelled.resolve({}); },
            [cancelled](const js::Value& error) { cancelled.reject(error); });
  return cancelled;
}

}  // namespace bulkhead::web
