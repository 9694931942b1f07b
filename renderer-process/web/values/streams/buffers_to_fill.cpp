#include "renderer-process/web/values/streams/buffers_to_fill.h"

#include <algorithm>

#include "renderer-process/js/binder.h"
#include "renderer-process/js/built_ins.h"
#include "renderer-process/web/scope/exposure.h"

namespace bulkhead::web {

class ByobRequest final : public js::Cell {
 public:
  BULKHEAD_INTERFACE("ReadableStreamBYOBRequest", nullptr)

  ByobRequest(BuffersToFill& owner, const js::Value& view) : owner_(&owner), view_(view) {}

  void trace(js::Tracer& tracer) const override {
    tracer(owner_);
    tracer(view_);
  }

  js::Value view() const { return view_.get(); }

  js::Root<BuffersToFill> owner() const {
    if (owner_ == nullptr) throw js::type_error("the request has been answered or withdrawn");
    return owner_;
  }

  void withdraw() {
    owner_ = nullptr;
    view_ = js::Value::null();
  }

 private:
  BuffersToFill* owner_;
  js::Traced view_;
};

namespace {

js::Value copy_of(const js::BufferView& view) {
  const std::span<std::uint8_t> bytes = view.bytes();
  return js::make_uint8_array(std::string(bytes.begin(), bytes.end()));
}

}  // namespace

void BuffersToFill::trace(js::Tracer& tracer) const {
  tracer(&stream_);
  tracer(request_);
  for (const Buffer& buffer : buffers_) {
    tracer(buffer.memory);
  }
}

bool BuffersToFill::has_part_of_an_element() const {
  return !empty() && buffers_.front().filled % buffers_.front().type.element_bytes != 0;
}

void BuffersToFill::add(const js::BufferView& view, std::size_t least_bytes) {
  buffers_.push_back(
      {view.buffer, view.offset, view.length, view.type, least_bytes, js::buffer_length(view.buffer)});
}

void BuffersToFill::fill_from(const js::Value& chunk) {
  withdraw_request();
  js::BufferView source = *js::BufferView::of(chunk);
  Buffer& first = buffers_.front();
  const std::size_t count = std::min(source.length, first.length - first.filled);
  std::ranges::copy(source.bytes().first(count), first.empty_part().bytes().begin());
  first.filled += count;
  source.offset += count;
  source.length -= count;
  if (source.length > 0) stream_.put_back(source.make_object());
  if (first.filled == first.length || (first.filled >= first.least_bytes && !stream_.has_queued()))
    deliver_first();
}

// The bytes of an unfinished element go back to the stream, for the next read.
void BuffersToFill::deliver_first() {
  js::BufferView view = buffers_.front().filled_part();
  buffers_.pop_front();
  const std::size_t spare = view.length % view.type.element_bytes;
  view.length -= spare;
  if (spare > 0) stream_.put_back(copy_of({view.buffer, view.offset + view.length, spare}));
  view.buffer = js::transfer_buffer(view.buffer);
  if (const js::Root<StreamSink> sink = stream_.sink()) sink->write(view.make_object());
}

void BuffersToFill::abandon() {
  if (!is_lent_ || empty()) return clear();
  buffers_.erase(buffers_.begin() + 1, buffers_.end());
  buffers_.front().is_abandoned = true;
}

void BuffersToFill::clear() {
  withdraw_request();
  buffers_.clear();
}

void BuffersToFill::stream_has_closed() {
  if (!is_lent_) return_all();
}

void BuffersToFill::return_all() {
  std::erase_if(buffers_, [](const Buffer& buffer) { return buffer.is_abandoned; });
  while (!empty() && stream_.is_locked() && stream_.sink()->brings_buffers()) {
    deliver_first();
  }
  clear();
}

void BuffersToFill::withdraw_request() {
  if (request_ != nullptr) std::exchange(request_, nullptr)->withdraw();
}

js::Cell* BuffersToFill::request() {
  if (request_ == nullptr && !empty())
    js::lazily(request_, *this, buffers_.front().empty_part().make_object());
  return request_;
}

void BuffersToFill::keep_abandoned_bytes() {
  const js::BufferView written = buffers_.front().filled_part();
  buffers_.pop_front();
  if (written.length > 0) stream_.enqueue(copy_of(written));
}

void BuffersToFill::before_enqueue() {
  if (empty()) return;
  buffers_.front().memory = js::transfer_buffer(buffers_.front().memory.get());
  withdraw_request();
  if (buffers_.front().is_abandoned) keep_abandoned_bytes();
  // A default reader takes the chunk itself, and not the buffer that was made for it.
  if (!empty() && stream_.is_locked() && !stream_.sink()->brings_buffers()) buffers_.pop_front();
}

void BuffersToFill::check_amount(std::size_t bytes_written) const {
  if (stream_.is_closed() != (bytes_written == 0))
    throw js::type_error("an open stream must be given some bytes, and a closed one none");
  if (bytes_written > buffers_.front().length - buffers_.front().filled)
    throw js::range_error("more bytes were written than the view holds");
}

void BuffersToFill::respond(std::size_t bytes_written) {
  if (js::is_detached(buffers_.front().memory.get())) throw js::type_error("the buffer is detached");
  check_amount(bytes_written);
  accept(buffers_.front().memory.get(), bytes_written);
}

void BuffersToFill::respond_with_view(const js::BufferView& view) {
  if (js::is_detached(view.buffer)) throw js::type_error("the buffer is detached");
  check_amount(view.length);
  const Buffer& first = buffers_.front();
  if (view.offset != first.offset + first.filled || js::buffer_length(view.buffer) != first.capacity)
    throw js::range_error("the view does not cover the memory that was requested");
  accept(view.buffer, view.length);
}

void BuffersToFill::accept(const js::Value& memory, std::size_t bytes_written) {
  Buffer& first = buffers_.front();
  first.memory = js::transfer_buffer(memory);
  first.filled += bytes_written;
  withdraw_request();
  if (stream_.is_closed()) return return_all();
  if (first.is_abandoned) {
    keep_abandoned_bytes();
  } else if (first.filled >= first.least_bytes) {
    deliver_first();
  }
  stream_.flow();
}

void bind_byob_request() {
  js::Binder<ByobRequest>(kWeb)
      .getter("view", &ByobRequest::view)
      .method("respond", [](ByobRequest& self,
                            js::EnforceRange<std::uint64_t> written) { self.owner()->respond(written); })
      .method("respondWithNewView", [](ByobRequest& self, const js::BufferSource& view) {
        self.owner()->respond_with_view(expect_view(view));
      });
}

js::BufferView expect_view(const js::Value& value) {
  const std::optional<js::BufferView> view = js::BufferView::of(value);
  if (!view) throw js::type_error("the argument is not a typed array or a DataView");
  return *view;
}

}  // namespace bulkhead::web
