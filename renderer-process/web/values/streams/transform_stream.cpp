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
  try {
    readable_->enqueue(chunk);
  } catch (const js::Exception& exception) {
    if (exception.is_termination) throw;
    stop_input(exception.value);
    throw js::Exception{readable_->error().value_or(exception.value)};
  }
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

struct TransformerInit {
  js::Callback start;
  js::Callback transform;
  js::Callback flush;
  js::Callback cancel;
  js::Value readable_type;
  js::Value writable_type;

  void declare(js::Members& members) {
    members({{"start", start},
             {"transform", transform},
             {"flush", flush},
             {"cancel", cancel},
             {"readableType", readable_type},
             {"writableType", writable_type}});
  }
};

// Calls a script's `transform`, `flush` and `cancel`.
class TransformStream final : public GenericTransformStream {
 public:
  BULKHEAD_INTERFACE("TransformStream", &GenericTransformStream::own_interface)

  TransformStream(const js::Value& transformer, const TransformerInit& methods)
      : transform_(transformer, methods.transform),
        flush_(transformer, methods.flush),
        cancel_(transformer, methods.cancel) {}

  static js::Root<TransformStream> construct(const std::optional<js::Object>& given, const StrategyInit& in,
                                             const StrategyInit& out) {
    const js::Value transformer = given.value_or(js::Object());
    const auto methods = js::from_js<TransformerInit>(transformer);
    if (!methods.readable_type.is_undefined() || !methods.writable_type.is_undefined())
      throw js::range_error("a transformer has no readableType or writableType");
    js::Root<TransformStream> stream = js::make<TransformStream>(transformer, methods);
    const js::Promise started = js::Promise::pending();
    stream->set_up(started.value(), QueuingStrategy::from(in, 1), QueuingStrategy::from(out, 0));
    started.resolve(ScriptMethod(transformer, methods.start).call({stream->controller()}));
    return stream;
  }

  void trace(js::Tracer& tracer) const override {
    GenericTransformStream::trace(tracer);
    transform_.trace(tracer);
    flush_.trace(tracer);
    cancel_.trace(tracer);
    tracer(controller_);
  }

 private:
  js::Value transform(const js::Value& chunk) override {
    if (transform_) return transform_.call({chunk, controller()});
    enqueue(chunk);
    return {};
  }

  js::Value flush() override { return flush_.call({controller()}); }
  js::Value cancel(const js::Value& reason) override { return cancel_.call({reason}); }
  js::Value controller() { return js::Value::of(&js::lazily(controller_, *this)); }

  ScriptMethod transform_;
  ScriptMethod flush_;
  ScriptMethod cancel_;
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
