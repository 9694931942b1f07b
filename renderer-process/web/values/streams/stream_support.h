// What the three kinds of stream share. Like every cell they belong to one thread.
#pragma once

#include <initializer_list>
#include <optional>

#include "renderer-process/js/convert.h"
#include "renderer-process/js/promise.h"

namespace bulkhead::web {

struct StrategyInit {
  std::optional<double> high_water_mark;
  js::Callback size;

  void declare(js::Members& members) { members({{"highWaterMark", high_water_mark}, {"size", size}}); }
};

// How much a stream queues before it pushes back: https://streams.spec.whatwg.org/#qs
struct QueuingStrategy {
  static QueuingStrategy from(const StrategyInit& init, double default_high_water_mark);

  double high_water_mark = 1;
  js::Value size;  // A script's function. Without one, each chunk counts as 1.
};

// Throws unless `size` answers with a size.
double size_of_chunk(const js::Value& size, const js::Value& chunk);

// A method of a script's source, sink or transformer, read once when its stream is made.
class ScriptMethod {
 public:
  ScriptMethod(const js::Value& object, const js::Callback& method) : object_(object), method_(method) {}

  void trace(js::Tracer& tracer) const {
    tracer(object_);
    tracer(method_);
  }

  explicit operator bool() const { return !method_.get().is_undefined(); }

  // Undefined if the object has no such method.
  js::Value call(std::initializer_list<js::Value> arguments) const {
    return *this ? method_.get().call(object_.get(), arguments) : js::Value();
  }

 private:
  js::Traced object_;
  js::Traced method_;
};

// These promises tell of a stream's state, and it is no error if nobody is listening.
js::Promise quiet_promise();
js::Promise quiet_rejection(const js::Value& error);

// {value, done}
js::Value iteration_result(const js::Value& value, bool is_done);

void bind_readable_stream();
void bind_stream_readers();
void bind_writable_stream();
void bind_transform_stream();

}  // namespace bulkhead::web
