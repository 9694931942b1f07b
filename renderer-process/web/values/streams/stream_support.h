// What the three kinds of stream share. Like every cell they belong to one thread.
#pragma once

#include <initializer_list>

#include "renderer-process/js/cell.h"
#include "renderer-process/js/promise.h"

namespace bulkhead::web {

// How much a stream queues before it pushes back: https://streams.spec.whatwg.org/#qs
struct QueuingStrategy {
  static QueuingStrategy from(const js::Value& dictionary, double default_high_water_mark);

  double high_water_mark = 1;
  js::Value size;  // A script's function. Without one, each chunk counts as 1.
};

// Throws unless `size` answers with a size.
double size_of_chunk(const js::Value& size, const js::Value& chunk);

// Calls a method of a script's source, sink or transformer, if it has that method.
js::Value call_if_present(const js::Value& object, const char* method,
                          std::initializer_list<js::Value> arguments);

// These promises tell of a stream's state, and it is no error if nobody is listening.
js::Promise quiet_promise();
js::Promise quiet_rejection(const js::Value& error);

// {value, done}
js::Value iteration_result(const js::Value& value, bool is_done);

void bind_readable_stream();
void bind_writable_stream();
void bind_transform_stream();

}  // namespace bulkhead::web
