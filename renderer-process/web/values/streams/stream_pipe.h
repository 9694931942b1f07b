// Copying a readable stream into a writable one: https://streams.spec.whatwg.org/#readable-stream-pipe-to
#pragma once

#include "renderer-process/web/values/streams/readable_stream.h"
#include "renderer-process/web/values/streams/writable_stream.h"

namespace bulkhead::web {

js::Promise pipe_to(ReadableStream& source, WritableStream& destination, const js::Value& options);

// `pair` has a `writable` to pipe into, and a `readable` to return.
js::Value pipe_through(ReadableStream& source, const js::Value& pair, const js::Value& options);

}  // namespace bulkhead::web
