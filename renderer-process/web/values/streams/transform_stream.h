// A writable stream whose chunks come out of a readable one, changed:
// https://streams.spec.whatwg.org/#ts-model
#pragma once

#include "renderer-process/web/values/streams/readable_stream.h"
#include "renderer-process/web/values/streams/writable_stream.h"

namespace bulkhead::web {

// A kind of transform is a subclass.
class GenericTransformStream : public js::Cell {
 public:
  BULKHEAD_INTERFACE("GenericTransformStream", nullptr)

  // Call it straight after the constructor. No chunk is transformed until `started` has settled.
  void set_up(const js::Value& started = {}, const QueuingStrategy& in = {},
              const QueuingStrategy& out = {0});

  void trace(js::Tracer& tracer) const override;

  ReadableStream* readable() const { return readable_; }
  WritableStream* writable() const { return writable_; }

  // For the transform.
  void enqueue(const js::Value& chunk);
  void fail(const js::Value& error);
  void terminate();

 protected:
  // Each of these may throw, or return a promise to be waited for.
  virtual js::Value transform(const js::Value& chunk) = 0;
  virtual js::Value flush() = 0;
  virtual js::Value cancel(const js::Value& /*reason*/) { return {}; }

 private:
  class Input;
  class Output;

  js::Value accept(const js::Value& chunk);
  void transform_held_chunk();
  js::Value run(const std::function<js::Value()>& step);
  void stop_input(const js::Value& error);

  ReadableStream* readable_ = nullptr;
  WritableStream* writable_ = nullptr;
  js::Traced held_chunk_;  // Until the output has room.
  js::Traced held_write_;  // The promise of its write. Undefined if no chunk is held.
};

}  // namespace bulkhead::web
