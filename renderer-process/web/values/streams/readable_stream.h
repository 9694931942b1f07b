// A stream of chunks: https://streams.spec.whatwg.org/#rs-model. Like every cell it belongs to one thread. A
// byte stream is one whose chunks are Uint8Arrays, and which can also fill a reader's own buffers.
#pragma once

#include <deque>
#include <optional>
#include <string_view>

#include "renderer-process/web/values/streams/stream_support.h"

namespace bulkhead::web {

class BuffersToFill;
class ReadableStream;

// Where a stream's chunks come from.
class StreamSource : public js::Cell {
 public:
  BULKHEAD_INTERFACE("StreamSource", nullptr)

  virtual void pull() = 0;  // The stream has room for more.
  virtual void before_read() {}
  virtual js::Value cancel(const js::Value& reason) = 0;
};

// What a locked stream gives its chunks to.
class StreamSink : public js::Cell {
 public:
  BULKHEAD_INTERFACE("StreamSink", nullptr)

  virtual bool wants_chunk() const = 0;
  virtual bool brings_buffers() const { return false; }  // See BuffersToFill.
  virtual void write(const js::Value& chunk) = 0;
  virtual void close() = 0;
  virtual void fail(const js::Value& error) = 0;
};

class ReadableStream final : public js::Cell {
 public:
  BULKHEAD_INTERFACE("ReadableStream", nullptr)

  static js::Root<ReadableStream> of_bytes(std::string_view bytes);

  void trace(js::Tracer& tracer) const override;

  // For the source.
  void set_source(StreamSource& source, const QueuingStrategy& strategy = {});
  void make_byte_stream() { is_byte_stream_ = true; }
  bool is_byte_stream() const { return is_byte_stream_; }
  BuffersToFill& buffers_to_fill();  // Only for a byte stream.
  bool is_closed() const { return state_ == State::closed; }
  std::optional<js::Value> error() const {
    return state_ == State::failed ? std::optional(error_.get()) : std::nullopt;
  }
  bool is_open() const { return state_ == State::open; }
  std::optional<double> desired_size() const;  // None once it has failed.
  bool wants_chunk() const;
  void enqueue(const js::Value& chunk);  // If the strategy throws, it fails the stream and throws too.
  void close();                          // Once the queue has been read.
  void fail(const js::Value& error);

  // For the consumer.
  bool is_locked() const { return sink_ != nullptr; }
  bool is_disturbed() const { return is_disturbed_; }
  void lock(StreamSink& sink);  // Throws if it is locked already.
  void unlock();
  StreamSink* sink() const { return sink_; }
  bool has_queued() const { return !queue_.empty(); }
  void put_back(const js::Value& bytes);  // Those of a chunk that a buffer had no room for.
  void read();                            // Its sink has come to want a chunk.
  void flow();  // Passes on what is queued and wanted, and then asks the source for more.
  js::Promise cancel(const js::Value& reason);

 private:
  enum class State { open, closing, closed, failed };

  struct Queued {
    js::Traced chunk;
    double size = 0;
  };

  void finish_closing();

  State state_ = State::open;
  std::deque<Queued> queue_;
  double queued_size_ = 0;
  js::Traced error_;
  double high_water_mark_ = 1;
  js::Traced size_;
  StreamSource* source_ = nullptr;
  StreamSink* sink_ = nullptr;
  BuffersToFill* buffers_ = nullptr;
  bool is_disturbed_ = false;
  bool is_byte_stream_ = false;
};

// Two streams that each give all the chunks of `stream`, which they lock.
std::vector<js::Root<ReadableStream>> tee(ReadableStream& stream);

}  // namespace bulkhead::web
