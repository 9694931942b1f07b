// The buffers that reads of a byte stream have brought, in the order of the reads. The standard calls them
// "pull-into descriptors": https://streams.spec.whatwg.org/#rbs-controller-class. Either the stream copies
// its chunks into them, or its source writes straight into the first, which it knows as `byobRequest`.
#pragma once

#include <deque>

#include "renderer-process/js/buffers.h"
#include "renderer-process/web/values/streams/readable_stream.h"

namespace bulkhead::web {

class ByobRequest;

class BuffersToFill final : public js::Cell {
 public:
  BULKHEAD_INTERFACE("BuffersToFill", nullptr)

  explicit BuffersToFill(ReadableStream& stream) : stream_(stream) {}

  void trace(js::Tracer& tracer) const override;

  bool empty() const { return buffers_.empty(); }
  bool has_part_of_an_element() const;

  // For the reader. The read is answered once at least `least_bytes` of `view` are filled.
  void add(const js::BufferView& view, std::size_t least_bytes);

  // For the stream.
  void fill_from(const js::Value& chunk);
  void abandon();  // The reader has gone. The source may still be writing to the first buffer.
  void clear();
  void stream_has_closed();

  // For a script's source, which must then give the buffers back itself, even once it has closed the stream.
  void lend_to_source() { is_lent_ = true; }
  js::Cell* request();
  void before_enqueue();
  void respond(std::size_t bytes_written);
  void respond_with_view(const js::BufferView& view);

 private:
  struct Buffer {
    js::BufferView filled_part() const { return {memory.get(), offset, filled, type}; }
    js::BufferView empty_part() const { return {memory.get(), offset + filled, length - filled}; }

    js::Traced memory;
    std::size_t offset;
    std::size_t length;
    js::ViewType type;
    std::size_t least_bytes;
    std::size_t capacity;  // Of the whole of `memory`.
    std::size_t filled = 0;
    bool is_abandoned = false;
  };

  void check_amount(std::size_t bytes_written) const;
  void accept(const js::Value& memory, std::size_t bytes_written);
  void withdraw_request();
  void deliver_first();
  void return_all();
  void keep_abandoned_bytes();

  ReadableStream& stream_;
  std::deque<Buffer> buffers_;
  ByobRequest* request_ = nullptr;
  bool is_lent_ = false;
};

js::BufferView expect_view(const js::Value& value);  // Throws a TypeError for anything else.

void bind_byob_request();

}  // namespace bulkhead::web
