// A queue in front of a sink that takes one chunk at a time: https://streams.spec.whatwg.org/#ws-model
#pragma once

#include <deque>
#include <optional>

#include "renderer-process/web/values/streams/stream_support.h"

namespace bulkhead::web {

// Each of these may throw, or return a promise to be waited for.
class UnderlyingSink : public js::Cell {
 public:
  BULKHEAD_INTERFACE("UnderlyingSink", nullptr)

  virtual js::Value write(const js::Value& chunk) = 0;
  virtual js::Value close() = 0;
  virtual js::Value abort(const js::Value& reason) = 0;
  virtual void on_abort_requested(const js::Value& /*reason*/) {}  // A write may still be under way.
};

class WritableStream final : public js::Cell {
 public:
  BULKHEAD_INTERFACE("WritableStream", nullptr)

  static js::Root<WritableStream> create(const QueuingStrategy& strategy);

  void trace(js::Tracer& tracer) const override;

  // For the sink, which is given nothing until `started` has settled.
  void set_sink(UnderlyingSink& sink) { sink_ = &sink; }
  void start_after(const js::Value& started);
  void fail(const js::Value& error);

  // For the writer.
  bool is_locked() const { return is_locked_; }
  void lock();  // Throws if it is locked already.
  void unlock();
  bool is_open() const { return state_ == State::open && !is_closing_; }
  std::optional<double> desired_size() const;  // None once it has failed.
  js::Promise ready() const { return js::Promise(ready_.get()); }
  js::Promise closed() const { return js::Promise(closed_.get()); }
  js::Promise write(const js::Value& chunk);
  js::Promise close();
  js::Promise abort(const js::Value& reason);

 private:
  enum class State { open, failing, failed, closed };  // It is failing while the sink ends its current step.

  struct Step {
    js::Traced promise;
    js::Traced chunk;
    double size = 0;
    bool is_close = false;
  };

  js::Promise enqueue(const js::Value& chunk, double size, bool is_close);
  void advance();
  js::Promise take_step();
  void on_step_done();
  void on_step_failed(const js::Value& error);
  void finish_failing();
  void update_back_pressure();

  State state_ = State::open;
  UnderlyingSink* sink_ = nullptr;
  std::deque<Step> steps_;  // The first may be under way.
  double queued_size_ = 0;
  double high_water_mark_ = 1;
  js::Traced size_;
  js::Traced ready_;
  js::Traced closed_;
  js::Traced error_;
  js::Traced abort_;  // The promise of an abort(), if that is why it is failing.
  bool is_busy_ = true;
  bool is_closing_ = false;
  bool is_locked_ = false;
};

}  // namespace bulkhead::web
