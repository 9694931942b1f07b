// Copying a readable stream into a writable one: https://streams.spec.whatwg.org/#readable-stream-pipe-to
#pragma once

#include "renderer-process/dom/abort_signal.h"
#include "renderer-process/web/values/streams/readable_stream.h"
#include "renderer-process/web/values/streams/writable_stream.h"

namespace bulkhead::web {

struct PipeOptions {
  bool prevents_abort = false;
  bool prevents_cancel = false;
  bool prevents_close = false;
  js::Root<dom::AbortSignal> signal;

  void declare(js::Members& members) {
    members({{"preventAbort", prevents_abort},
             {"preventCancel", prevents_cancel},
             {"preventClose", prevents_close},
             {"signal", signal}});
  }
};

struct StreamPair {
  static constexpr bool kIsRequired = true;
  js::Root<ReadableStream> readable;
  js::Root<WritableStream> writable;

  void declare(js::Members& members) {
    members({js::required("readable", readable), js::required("writable", writable)});
  }
};

js::Promise pipe_to(ReadableStream& source, WritableStream& destination, const PipeOptions& options);

// Pipes into the pair's `writable`, and returns its `readable`.
js::Root<ReadableStream> pipe_through(ReadableStream& source, const StreamPair& pair,
                                      const PipeOptions& options);

}  // namespace bulkhead::web
