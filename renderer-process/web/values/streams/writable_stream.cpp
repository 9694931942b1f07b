#include "renderer-process/web/values/streams/writable_stream.h"

#include <algorithm>

#include "renderer-process/js/exception.h"
#include "renderer-process/js/reaction.h"

namespace bulkhead::web {

js::Root<WritableStream> WritableStream::create(const QueuingStrategy& strategy) {
  js::Root<WritableStream> stream = js::make<WritableStream>();
  stream->high_water_mark_ = strategy.high_water_mark;
  stream->size_ = strategy.size;
  stream->ready_ = quiet_promise().value();
  stream->closed_ = quiet_promise().value();
  stream->update_back_pressure();
  return stream;
}

void WritableStream::trace(js::Tracer& tracer) const {
  tracer(sink_);
  for (const Step& step : steps_) {
    tracer(step.promise);
    tracer(step.chunk);
  }
  for (const js::Traced* value : {&size_, &ready_, &closed_, &error_, &abort_}) {
    tracer(*value);
  }
}

void WritableStream::start_after(const js::Value& started) {
  const auto on_started = [this](const js::Value& /*value*/) {
    is_busy_ = false;
    advance();
  };
  js::when_settled(started, *this, on_started, [this, on_started](const js::Value& error) {
    fail(error);
    on_started({});
  });
}

void WritableStream::lock() {
  if (std::exchange(is_locked_, true)) throw js::type_error("the stream is locked");
}

// The writer that has gone must not be left waiting, and the next gets promises of its own.
void WritableStream::unlock() {
  is_locked_ = false;
  for (js::Traced* promise : {&ready_, &closed_}) {
    const js::Promise old(promise->get());
    if (!old.is_pending()) continue;
    *promise = quiet_promise().value();
    old.reject(js::type_error("the writer was released").value);
  }
}

std::optional<double> WritableStream::desired_size() const {
  if (state_ == State::failing || state_ == State::failed) return std::nullopt;
  return state_ == State::closed ? 0 : high_water_mark_ - queued_size_;
}

js::Promise WritableStream::write(const js::Value& chunk) {
  double size = 0;
  try {
    if (is_open()) size = size_of_chunk(size_.get(), chunk);
  } catch (const js::Exception& exception) {
    if (exception.is_termination) throw;
    fail(exception.value);
  }
  if (is_open()) return enqueue(chunk, size, false);
  return js::Promise::rejected_with(desired_size() ? js::type_error("the stream is closed").value
                                                   : error_.get());
}

js::Promise WritableStream::close() {
  if (state_ == State::failed || std::exchange(is_closing_, true))
    return js::Promise::rejected_with(js::type_error("the stream is closed, or has failed").value);
  return enqueue({}, 0, true);
}

js::Promise WritableStream::abort(const js::Value& reason) {
  if (state_ == State::open) sink_->on_abort_requested(reason);
  if (state_ != State::open) return js::Promise::resolved_with(abort_.get());
  js::Promise aborted = js::Promise::pending();
  abort_ = aborted.value();
  fail(reason);
  return aborted;
}

void WritableStream::fail(const js::Value& error) {
  if (state_ != State::open) return;
  state_ = State::failing;
  error_ = error;
  if (!ready().is_pending()) ready_ = quiet_promise().value();
  ready().reject(error);
  advance();
}

js::Promise WritableStream::enqueue(const js::Value& chunk, double size, bool is_close) {
  js::Promise done = js::Promise::pending();
  steps_.push_back({done.value(), chunk, size, is_close});
  queued_size_ += size;
  update_back_pressure();
  advance();
  return done;
}

// https://streams.spec.whatwg.org/#writable-stream-default-controller-advance-queue-if-needed
void WritableStream::advance() {
  if (is_busy_) return;
  if (state_ == State::failing) return finish_failing();
  if (state_ != State::open || steps_.empty()) return;
  is_busy_ = true;
  const js::Promise step = js::promise_of(
      [this] { return steps_.front().is_close ? sink_->close() : sink_->write(steps_.front().chunk.get()); });
  js::when_settled(
      step.value(), *this, [this](const js::Value& /*value*/) { on_step_done(); },
      [this](const js::Value& error) { on_step_failed(error); });
}

js::Promise WritableStream::take_step() {
  js::Promise promise(steps_.front().promise.get());
  queued_size_ = std::max(0.0, queued_size_ - steps_.front().size);
  steps_.pop_front();
  return promise;
}

void WritableStream::on_step_done() {
  const bool has_closed = steps_.front().is_close;
  is_busy_ = false;
  take_step().resolve({});
  if (has_closed) {
    state_ = State::closed;  // It was too late to abort.
    if (!abort_.get().is_undefined()) js::Promise(abort_.get()).resolve({});
    return closed().resolve({});
  }
  update_back_pressure();
  advance();
}

void WritableStream::on_step_failed(const js::Value& error) {
  const bool was_closing = steps_.front().is_close;
  take_step().reject(error);
  if (was_closing && !abort_.get().is_undefined()) js::Promise(std::exchange(abort_, {}).get()).reject(error);
  fail(error);
  is_busy_ = false;
  advance();
}

void WritableStream::finish_failing() {
  state_ = State::failed;
  while (!steps_.empty()) {
    take_step().reject(error_.get());
  }
  const auto report = [this](const js::Value& /*outcome*/) { closed().reject(error_.get()); };
  if (abort_.get().is_undefined()) return report({});

  const js::Promise aborted = js::promise_of([this] { return sink_->abort(error_.get()); });
  js::when_settled(
      aborted.value(), *this, [this](const js::Value& /*value*/) { js::Promise(abort_.get()).resolve({}); },
      [this](const js::Value& error) { js::Promise(abort_.get()).reject(error); });
  js::when_settled(aborted.value(), *this, report, report);
}

void WritableStream::update_back_pressure() {
  if (state_ != State::open) return;
  const bool is_full = !is_closing_ && desired_size() <= 0;
  if (is_full && !ready().is_pending()) ready_ = quiet_promise().value();
  if (!is_full && ready().is_pending()) ready().resolve({});
}

}  // namespace bulkhead::web
