#include "renderer-process/web/values/streams/transform_stream.h"

#include "renderer-process/js/binder.h"
#include "renderer-process/js/reaction.h"
#include "renderer-process/js/runtime.h"
#include "renderer-process/web/scope/exposure.h"

namespace bulkhead::web {

class GenericTransformStream::Input final : public UnderlyingSink {
 public:
  explicit Input(GenericTransformStream& stream) : stream_(stream) {}

  void trace(js::Tracer& tracer) const override { tracer(&stream_); }

  js::Value write(const js::Value& chunk) override { return stream_.accept(chunk); }

  js::Value close() override {
    js::Value flushed = stream_.run([this] { return stream_.flush(); });
    const auto on_flushed = [this](const js::Value& /*value*/) { stream_.readable_->close(); };
    js::when_settled(flushed, *this, on_flushed, [](const js::Value& /*error*/) {});
    return flushed;
  }

  js::Value abort(const js::Value& reason) override {
    stream_.readable_->fail(reason);
    return stream_.cancel(reason);
  }

 private:
  GenericTransformStream& stream_;
};

class GenericTransformStream::Output final : public StreamSource {
 public:
  explicit Output(GenericTransformStream& stream) : stream_(stream) {}

  void trace(js::Tracer& tracer) const override { tracer(&stream_); }

  // Later, so that no transform runs from inside a read.
  void pull() override {
    if (stream_.held_write_.get().is_undefined()) return;
    js::queue_microtask("stream", [stream = js::Root(stream_)] { stream->transform_held_chunk(); });
  }

  js::Value cancel(const js::Value& reason) override {
    stream_.stop_input(reason);
    return stream_.cancel(reason);
  }

 private:
  GenericTransformStream& stream_;
};

void GenericTransformStream::set_up(const js::Value& started, const QueuingStrategy& in,
                                    const QueuingStrategy& out) {
  js::lazily(readable_).set_source(*js::make<Output>(*this), out);
  writable_ = WritableStream::create(in).get();
  writable_->set_sink(*js::make<Input>(*this));
  writable_->start_after(run([&] { return started; }));
}

void GenericTransformStream::trace(js::Tracer& tracer) const {
  tracer(readable_);
  tracer(writable_);
  tracer(held_chunk_);
  tracer(held_write_);
}

void GenericTransformStream::enqueue(const js::Value& chunk) {
  if (!readable_->is_open()) throw js::type_error("the readable side is closed");
  readable_->enqueue(chunk);
}

void GenericTransformStream::fail(const js::Value& error) {
  readable_->fail(error);
  stop_input(error);
}

void GenericTransformStream::terminate() {
  readable_->close();
  stop_input(js::type_error("the transform has been terminated").value);
}

js::Value GenericTransformStream::accept(const js::Value& chunk) {
  if (readable_->wants_chunk()) return run([&] { return transform(chunk); });
  held_chunk_ = chunk;
  held_write_ = js::Promise::pending().value();
  return held_write_.get();
}

void GenericTransformStream::transform_held_chunk() {
  const js::Promise write(std::exchange(held_write_, {}).get());
  const js::Value chunk = std::exchange(held_chunk_, {}).get();
  if (!write.value().is_undefined()) write.resolve(run([&] { return transform(chunk); }));
}

// A step that fails takes both sides with it.
js::Value GenericTransformStream::run(const std::function<js::Value()>& step) {
  js::Value outcome = js::promise_of(step).value();
  js::when_settled(
      outcome, *this, [](const js::Value& /*value*/) {}, [this](const js::Value& error) { fail(error); });
  return outcome;
}

void GenericTransformStream::stop_input(const js::Value& error) {
  writable_->fail(error);
  const js::Promise write(std::exchange(held_write_, {}).get());
  held_chunk_ = {};
  if (!write.value().is_undefined()) write.reject(error);
}

namespace {

class TransformController final : public js::Cell {
 public:
  BULKHEAD_INTERFACE("TransformStreamDefaultController", nullptr)

  explicit TransformController(GenericTransformStream& controlled) : stream(controlled) {}

  void trace(js::Tracer& tracer) const override { tracer(&stream); }

  GenericTransformStream& stream;
};

// Calls a script's `transform`, `flush` and `cancel`.
class TransformStream final : public GenericTransformStream {
 public:
  BULKHEAD_INTERFACE("TransformStream", &GenericTransformStream::own_interface)

  explicit TransformStream(const js::Value& transformer) : transformer_(transformer) {}

  static js::Root<TransformStream> construct(const js::Value& transformer, const js::Value& in,
                                             const js::Value& out) {
    js::Root<TransformStream> stream = js::make<TransformStream>(transformer);
    const js::Promise started = js::Promise::pending();
    stream->set_up(started.value(), QueuingStrategy::from(in, 1), QueuingStrategy::from(out, 0));
    started.resolve(call_if_present(transformer, "start", {stream->controller()}));
    return stream;
  }

  void trace(js::Tracer& tracer) const override {
    GenericTransformStream::trace(tracer);
    tracer(transformer_);
    tracer(controller_);
  }

 private:
  js::Value transform(const js::Value& chunk) override {
    const js::Value method = transformer_.get().get("transform");
    if (!method.is_undefined()) return method.call(transformer_.get(), {chunk, controller()});
    enqueue(chunk);
    return {};
  }

  js::Value flush() override { return call_if_present(transformer_.get(), "flush", {controller()}); }
  js::Value cancel(const js::Value& reason) override {
    return call_if_present(transformer_.get(), "cancel", {reason});
  }
  js::Value controller() { return js::Value::of(&js::lazily(controller_, *this)); }

  js::Traced transformer_;
  TransformController* controller_ = nullptr;
};

}  // namespace

void bind_transform_stream() {
  js::Binder<GenericTransformStream>(0)
      .kind(js::Interface::Kind::mixin)
      .getter("readable", &GenericTransformStream::readable)
      .getter("writable", &GenericTransformStream::writable);
  js::Binder<TransformStream>(kWeb).constructor(TransformStream::construct);
  js::Binder<TransformController>(kWeb)
      .getter("desiredSize", [](TransformController& self) { return self.stream.readable()->desired_size(); })
      .method("enqueue",
              [](TransformController& self, const js::Value& chunk) { self.stream.enqueue(chunk); })
      .method("error", [](TransformController& self, const js::Value& error) { self.stream.fail(error); })
      .method("terminate", [](TransformController& self) { self.stream.terminate(); });
}

}  // namespace bulkhead::web
