// What a Request and a Response share, their headers and a body that can be read once:
// https://fetch.spec.whatwg.org/#body-mixin
#pragma once

#include <string>
#include <variant>

#include "renderer-process/web/services/fetch/headers.h"
#include "renderer-process/web/values/data/form_data.h"
#include "renderer-process/web/values/data/search_params.h"
#include "renderer-process/web/values/streams/readable_stream.h"

namespace bulkhead::web {

// https://fetch.spec.whatwg.org/#bodyinit-unions
using WholeBodyInit =
    std::variant<js::Root<Blob>, js::BufferSource, js::Root<FormData>, js::Root<SearchParams>, js::UsvString>;
using BodyInit = std::variant<js::Root<ReadableStream>, WholeBodyInit>;

class Body : public js::Cell {
 public:
  BULKHEAD_INTERFACE("Body", nullptr)

  explicit Body(Headers& own_headers) : headers(own_headers) {}

  void trace(js::Tracer& tracer) const override;

  bool is_used() const { return stream != nullptr && stream->is_disturbed(); }
  void check_usable() const;
  void set_body(const BodyInit& init);
  void share_body_with(Body& clone);
  void move_body_to(Body& heir);  // This keeps its stream, which is then used up.

  Headers& headers;
  ReadableStream* stream = nullptr;  // Null if there is no body.
};

// Reads a body to its end, and rejects its promise if that fails.
class BodyCollector : public StreamSink {
 public:
  explicit BodyCollector(const js::Promise& promise) : promise_(promise.value()) {}

  void trace(js::Tracer& tracer) const override { tracer(promise_); }
  void collect(Body& body);

 protected:
  virtual void on_collected(std::string bytes) = 0;
  js::Promise promise() const { return js::Promise(promise_.get()); }

 private:
  bool wants_chunk() const override { return !has_failed_; }
  void write(const js::Value& chunk) override;
  void close() override;
  void fail(const js::Value& error) override;

  js::Traced promise_;
  std::string bytes_;
  bool has_failed_ = false;
};

// Returns the bytes, and gives `headers` a Content-Type if they have none.
std::string extract_body(const WholeBodyInit& init, Headers& headers);

js::Promise read_as_array_buffer(Body& body);

void bind_body();

}  // namespace bulkhead::web
