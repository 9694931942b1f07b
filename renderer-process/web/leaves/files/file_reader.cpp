// FileReader, and a worker's FileReaderSync: https://w3c.github.io/FileAPI/#reading-data-section. A blob's
// bytes are already in memory, so a read is only a series of tasks.

#include "common/base64.h"
#include "common/mime_type.h"
#include "renderer-process/encoding/decoder.h"
#include "renderer-process/js/binder.h"
#include "renderer-process/js/built_ins.h"
#include "renderer-process/web/leaves/files/bindings.h"
#include "renderer-process/web/scope/supplement.h"
#include "renderer-process/web/values/data/blob.h"
#include "renderer-process/web/values/events/event_kinds.h"
#include "renderer-process/web/values/events/progress_event.h"

namespace bulkhead::web {
namespace {

using EncodingLabel = std::optional<std::string>;

// https://w3c.github.io/FileAPI/#packaging-data
using Packager = js::Value (*)(const BlobData& blob, const EncodingLabel& label);

js::Value as_array_buffer(const BlobData& blob, const EncodingLabel& /*label*/) {
  return js::make_array_buffer(blob.bytes);
}

js::Value as_binary_string(const BlobData& blob, const EncodingLabel& /*label*/) {
  return js::to_js(js::ByteString{blob.bytes});
}

js::Value as_data_url(const BlobData& blob, const EncodingLabel& /*label*/) {
  return js::to_js(fmt::format("data:{};base64,{}", blob.type.empty() ? kUnknownMimeType : blob.type,
                               encode_base64(blob.bytes)));
}

js::Value as_text(const BlobData& blob, const EncodingLabel& label) {
  std::optional<std::string> name = encoding::for_label(label.value_or(""));
  if (const std::optional<MimeType> type = MimeType::parse(blob.type); !name && type)
    name = encoding::for_label(type->parameter("charset").value_or(""));
  return js::to_js(encoding::decode(blob.bytes, name.value_or("UTF-8")));
}

class FileReader final : public ScopedCell<GlobalScope, dom::EventTarget> {
 public:
  BULKHEAD_INTERFACE("FileReader", &EventTarget::own_interface)
  using ScopedCell::ScopedCell;

  enum State : std::uint16_t { kEmpty, kLoading, kDone };

  void trace(js::Tracer& tracer) const override {
    ScopedCell::trace(tracer);
    tracer(result_);
    tracer(error_);
  }

  std::uint16_t state() const { return state_; }
  js::Value result() const { return result_.get(); }
  js::Value error() const { return error_.get(); }

  void read(const Blob& blob, Packager package, const EncodingLabel& label) {
    if (state_ == kLoading) throw js::dom_exception("InvalidStateError", "the reader is already reading");
    state_ = kLoading;
    result_ = error_ = js::Value::null();
    size_ = blob.data()->bytes.size();
    queue_step([this] { fire_progress(*this, "loadstart", 0, size_); });
    if (size_ > 0) queue_step([this] { fire_progress(*this, "progress", size_, size_); });
    queue_step([this, data = blob.data(), package, label] {
      try {
        result_ = package(*data, label);
      } catch (const js::Exception& /*too_large*/) {
        return fail("error", js::dom_exception("NotReadableError", "the result is too large"));
      }
      end_with("load", size_);
    });
  }

  void abort() {
    result_ = js::Value::null();
    if (state_ == kLoading) fail("abort", js::dom_exception("AbortError", "the read was aborted"));
  }

 private:
  void queue_step(std::function<void()> steps) {
    scope().queue_task(loop::TaskSource::networking, "read a Blob",
                       [self = js::Root(this), read = reads_ended_, steps = std::move(steps)] {
                         if (self->reads_ended_ == read) steps();
                       });
  }

  void fail(const char* type, const js::Exception& cause) {
    error_ = cause.value;
    end_with(type, 0);
  }

  void end_with(const char* type, std::uint64_t loaded) {
    state_ = kDone;
    ++reads_ended_;
    fire_progress(*this, type, loaded, size_);
    // A listener may have started the next read.
    if (state_ != kLoading) fire_progress(*this, "loadend", loaded, size_);
  }

  State state_ = kEmpty;
  js::Traced result_{js::Value::null()};
  js::Traced error_{js::Value::null()};
  std::uint64_t size_ = 0;
  std::uint64_t reads_ended_ = 0;
};

class FileReaderSync final : public js::Cell {
 public:
  BULKHEAD_INTERFACE("FileReaderSync", nullptr)
};

}  // namespace

void bind_file_readers() {
  js::Binder<FileReader> reader(kWeb);
  reader.constructor([] { return js::make<FileReader>(GlobalScope::current()); })
      .constant("EMPTY", FileReader::kEmpty)
      .constant("LOADING", FileReader::kLoading)
      .constant("DONE", FileReader::kDone)
      .getter("readyState", &FileReader::state)
      .getter("result", &FileReader::result)
      .getter("error", &FileReader::error)
      .method("abort", &FileReader::abort);
  bind_event_handlers(FileReader::own_interface,
                      {"loadstart", "progress", "load", "abort", "error", "loadend"});

  js::Binder<FileReaderSync> sync_reader(kWorker);
  sync_reader.constructor([] { return js::make<FileReaderSync>(); });

  constexpr std::pair<const char*, Packager> kReads[] = {{"readAsArrayBuffer", as_array_buffer},
                                                         {"readAsBinaryString", as_binary_string},
                                                         {"readAsDataURL", as_data_url},
                                                         {"readAsText", as_text}};
  for (const auto& read : kReads) {
    reader.method(read.first,
                  [package = read.second](FileReader& self, Blob& blob, const EncodingLabel& label) {
                    self.read(blob, package, label);
                  });
    sync_reader.method(read.first, [package = read.second](FileReaderSync& /*self*/, Blob& blob,
                                                           const EncodingLabel& label) {
      return package(*blob.data(), label);
    });
  }
}

}  // namespace bulkhead::web
