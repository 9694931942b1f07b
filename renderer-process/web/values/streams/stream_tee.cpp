// Copies a stream into two, as fast as the faster of them is read:
// https://streams.spec.whatwg.org/#readable-stream-tee. Departs from the standard in that the source of a
// byte stream is never offered a branch's buffer.

#include <algorithm>
#include <array>

#include "renderer-process/js/built_ins.h"
#include "renderer-process/js/runtime.h"
#include "renderer-process/web/values/streams/readable_stream.h"

namespace bulkhead::web {
namespace {

class Tee final : public StreamSink {
 public:
  Tee(ReadableStream& original, ReadableStream& first, ReadableStream& second)
      : original_(original), branches_{&first, &second} {}

  void trace(js::Tracer& tracer) const override {
    tracer(&original_);
    std::ranges::for_each(branches_, tracer);
    std::ranges::for_each(reasons_, tracer);
    tracer(cancelled_);
  }

  // Later, so that both branches have one chunk before either gets the next.
  void read_soon() {
    js::queue_microtask("stream", [tee = js::Root(this)] {
      tee->is_reading_ = std::ranges::any_of(tee->branches_, &ReadableStream::wants_chunk);
      if (tee->is_reading_) tee->original_.read();
    });
  }

  // The promise is settled once the original has ended, or once both branches have let go of it.
  js::Value cancel(std::size_t branch, const js::Value& reason) {
    reasons_[branch] = reason;
    if (cancelled_.get().is_undefined()) cancelled_ = js::Promise::pending().value();
    if (++branches_cancelled_ == branches_.size()) {
      const js::Promise outcome =
          original_.cancel(js::Value::array(std::array{reasons_[0].get(), reasons_[1].get()}));
      js::Promise(cancelled_.get()).resolve(outcome.value());
    } else if (has_ended_) {
      end();
    }
    return cancelled_.get();
  }

 private:
  bool wants_chunk() const override { return is_reading_; }

  void write(const js::Value& chunk) override {
    is_reading_ = false;
    // The reader of one branch may write to its bytes.
    const js::Value copy = original_.is_byte_stream() ? js::make_uint8_array(*js::bytes_of(chunk)) : chunk;
    branches_[0]->enqueue(chunk);
    branches_[1]->enqueue(copy);
  }

  void close() override {
    std::ranges::for_each(branches_, &ReadableStream::close);
    end();
  }

  // Later, so that a chunk that has just been passed on can still be read.
  void fail(const js::Value& error) override {
    js::queue_microtask("stream", [tee = js::Root(this), error] {
      std::ranges::for_each(tee->branches_, [&](ReadableStream* branch) { branch->fail(error); });
      tee->end();
    });
  }

  void end() {
    has_ended_ = true;
    const js::Promise cancelled(cancelled_.get());
    if (branches_cancelled_ == 1 && cancelled.is_pending()) cancelled.resolve({});
  }

  ReadableStream& original_;
  const std::array<ReadableStream*, 2> branches_;
  std::array<js::Traced, 2> reasons_;
  js::Traced cancelled_;
  std::size_t branches_cancelled_ = 0;
  bool is_reading_ = false;
  bool has_ended_ = false;
};

class BranchSource final : public StreamSource {
 public:
  BranchSource(Tee& tee, std::size_t branch) : tee_(tee), branch_(branch) {}

  void trace(js::Tracer& tracer) const override { tracer(&tee_); }
  void pull() override { tee_.read_soon(); }
  js::Value cancel(const js::Value& reason) override { return tee_.cancel(branch_, reason); }

 private:
  Tee& tee_;
  std::size_t branch_;
};

}  // namespace

std::vector<js::Root<ReadableStream>> tee(ReadableStream& stream) {
  std::vector branches{js::make<ReadableStream>(), js::make<ReadableStream>()};
  const js::Root<Tee> copier = js::make<Tee>(stream, *branches[0], *branches[1]);
  stream.lock(*copier);
  for (std::size_t i = 0; i < branches.size(); ++i) {
    if (stream.is_byte_stream()) branches[i]->make_byte_stream();
    branches[i]->set_source(*js::make<BranchSource>(*copier, i), {stream.is_byte_stream() ? 0.0 : 1.0});
  }
  if (!stream.is_byte_stream()) copier->read_soon();
  return branches;
}

}  // namespace bulkhead::web
