#include "renderer-process/web/values/streams/stream_pipe.h"

#include "renderer-process/dom/abort_signal.h"
#include "renderer-process/js/convert.h"
#include "renderer-process/js/reaction.h"

namespace bulkhead::web {
namespace {

class StreamPipe final : public StreamSink {
 public:
  StreamPipe(ReadableStream& source, WritableStream& destination)
      : source_(source), destination_(destination) {}

  void trace(js::Tracer& tracer) const override {
    tracer(&source_);
    tracer(&destination_);
    tracer(signal_);
    for (const js::Traced* value : {&result_, &chunk_, &last_write_, &error_}) {
      tracer(*value);
    }
  }

  js::Promise start(const PipeOptions& options) {
    aborts_ = !options.prevents_abort;
    cancels_ = !options.prevents_cancel;
    closes_ = !options.prevents_close;
    signal_ = options.signal.get();
    if (source_.is_locked() || destination_.is_locked()) throw js::type_error("one of the streams is locked");

    result_ = js::Promise::pending().value();
    destination_.lock();
    follow_signal();
    source_.lock(*this);
    source_.read();  // It wants no chunk yet, but the source counts as disturbed from now.
    js::when_settled(
        destination_.closed().value(), *this,
        [this](const js::Value& /*nothing*/) {
          on_destination_ended(js::type_error("the destination has closed").value);
        },
        [this](const js::Value& error) { on_destination_ended(error); });
    read_when_ready();
    return js::Promise(result_.get());
  }

 private:
  using Action = js::Value (StreamPipe::*)();

  void read_when_ready() {
    const auto on_ready = [this](const js::Value& /*nothing*/) {
      is_reading_ = !is_ending_;
      if (is_reading_) source_.read();
    };
    js::when_settled(destination_.ready().value(), *this, on_ready, [](const js::Value& /*error*/) {});
  }

  bool wants_chunk() const override { return is_reading_ && !is_ending_; }

  // Later, so that no sink runs from inside a source's enqueue().
  void write(const js::Value& chunk) override {
    is_reading_ = false;
    chunk_ = chunk;
    after({}, [this] {
      last_write_ = destination_.write(std::exchange(chunk_, {}).get()).value();
      js::Promise(last_write_.get()).mark_as_handled();  // The destination's own failure is what is reported.
      read_when_ready();
    });
  }

  void close() override { end_with(&StreamPipe::close_destination); }
  void fail(const js::Value& error) override { end_with(&StreamPipe::abort_destination, &error); }
  void on_destination_ended(const js::Value& error) { end_with(&StreamPipe::cancel_source, &error); }

  void follow_signal() {
    if (signal_ == nullptr) return;
    const auto on_abort = [](const js::Value& self, const js::Value& reason) {
      static_cast<StreamPipe*>(self.cell())->end_with(&StreamPipe::stop_both, &reason);
    };
    if (signal_->aborted()) return on_abort(js::Value::of(this), signal_->reason());
    signal_->add_algorithm(signal_key(), js::Value::of(this), on_abort);
  }

  // What has been read is written first. `error` is null if all is well.
  void end_with(Action action, const js::Value* error = nullptr) {
    if (std::exchange(is_ending_, true)) return;
    if (error != nullptr) note_failure(*error);
    after({}, [this, action] { after(last_write_.get(), [this, action] { run_last(action); }); });
  }

  void run_last(Action action) {
    const js::Promise outcome = js::promise_of([&] { return (this->*action)(); });
    js::when_settled(
        outcome.value(), *this, [this](const js::Value& /*value*/) { finish(); },
        [this](const js::Value& error) {
          note_failure(error);
          finish();
        });
  }

  js::Value close_destination() {
    const bool has_failed = !destination_.desired_size();
    if (!closes_ && !has_failed) return {};
    return destination_.is_open() ? destination_.close().value() : destination_.closed().value();
  }

  js::Value abort_destination() { return aborts_ ? destination_.abort(error_.get()).value() : js::Value(); }

  js::Value cancel_source() {
    return cancels_ && source_.desired_size() ? source_.cancel(error_.get()).value() : js::Value();
  }

  js::Value stop_both() {
    js::Value aborted = abort_destination();
    js::Promise::resolved_with(cancel_source()).mark_as_handled();
    return aborted;
  }

  void note_failure(const js::Value& error) {
    has_failed_ = true;
    error_ = error;
  }

  void finish() {
    source_.unlock();
    destination_.unlock();
    if (signal_ != nullptr) signal_->remove_algorithm(signal_key());
    const js::Promise result(result_.get());
    has_failed_ ? result.reject(error_.get()) : result.resolve({});
  }

  // However `result` settles.
  void after(const js::Value& result, const std::function<void()>& steps) {
    const auto run = [steps](const js::Value& /*outcome*/) { steps(); };
    js::when_settled(result, *this, run, run);
  }

  std::uint64_t signal_key() const { return reinterpret_cast<std::uintptr_t>(this); }

  ReadableStream& source_;
  WritableStream& destination_;
  dom::AbortSignal* signal_ = nullptr;
  js::Traced result_;
  js::Traced chunk_;
  js::Traced last_write_;
  js::Traced error_;
  bool aborts_ = true;
  bool cancels_ = true;
  bool closes_ = true;
  bool is_reading_ = false;
  bool is_ending_ = false;
  bool has_failed_ = false;
};

}  // namespace

js::Promise pipe_to(ReadableStream& source, WritableStream& destination, const PipeOptions& options) {
  return js::make<StreamPipe>(source, destination)->start(options);
}

js::Root<ReadableStream> pipe_through(ReadableStream& source, const StreamPair& pair,
                                      const PipeOptions& options) {
  pipe_to(source, *pair.writable, options).mark_as_handled();
  return pair.readable;
}

}  // namespace bulkhead::web
