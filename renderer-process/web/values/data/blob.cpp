#include "renderer-process/web/values/data/blob.h"

#include <algorithm>
#include <cmath>

#include "common/text.h"
#include "renderer-process/encoding/decoder.h"
#include "renderer-process/js/binder.h"
#include "renderer-process/js/built_ins.h"
#include "renderer-process/web/scope/global_scope.h"
#include "renderer-process/web/values/data/bindings.h"
#include "renderer-process/web/values/data/file_list.h"
#include "renderer-process/web/values/streams/readable_stream.h"

namespace bulkhead::web {
namespace {

js::Root<Blob> make_blob(std::string bytes, const std::optional<std::string>& type) {
  const bool is_printable = type && std::ranges::all_of(*type, [](char c) { return c >= ' ' && c <= '~'; });
  return js::make<Blob>(
      std::make_shared<const BlobData>(std::move(bytes), is_printable ? to_ascii_lower(*type) : ""));
}

using BlobParts = std::vector<std::variant<js::BufferSource, js::Root<Blob>, js::UsvString>>;

enum class LineEndings { transparent, native };
constexpr auto idl_names(LineEndings /*tag*/) {
  return js::names("transparent", "native");
}

struct BlobOptions {
  LineEndings endings = LineEndings::transparent;
  std::string type;

  void declare(js::Members& members) { members({{"endings", endings}, {"type", type}}); }
};

struct FileOptions : BlobOptions {
  std::optional<std::int64_t> last_modified;

  void declare(js::Members& members) {
    BlobOptions::declare(members);
    members({{"lastModified", last_modified}});
  }
};

// https://w3c.github.io/FileAPI/#convert-line-endings-to-native
std::string with_native_line_endings(std::string_view text) {
  std::string converted;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (!text.substr(i).starts_with("\r\n")) converted += text[i] == '\r' ? '\n' : text[i];
  }
  return converted;
}

js::Root<Blob> construct_blob(const std::optional<BlobParts>& parts, const BlobOptions& options) {
  std::string bytes;
  for (const auto& part : parts.value_or(BlobParts())) {
    if (const auto* blob = std::get_if<js::Root<Blob>>(&part)) {
      bytes += (*blob)->data()->bytes;
    } else if (const auto* text = std::get_if<js::UsvString>(&part)) {
      bytes += options.endings == LineEndings::native ? with_native_line_endings(*text) : std::string(*text);
    } else {
      bytes += std::get<js::BufferSource>(part).bytes();
    }
  }
  return make_blob(std::move(bytes), options.type);
}

js::Root<File> construct_file(const BlobParts& parts, js::UsvString name, const FileOptions& options) {
  return js::make<File>(construct_blob(parts, options)->data(), std::move(name), options.last_modified);
}

js::CloneFields save_file(const File& file) {
  return {file.data()->bytes, file.data()->type, file.name(), std::to_string(file.last_modified())};
}

js::Root<File> revive_file(const js::CloneFields& fields) {
  return js::make<File>(make_blob(fields[0], fields[1])->data(), fields[2],
                        std::strtod(fields[3].c_str(), nullptr));
}

double milliseconds_since_epoch() {
  const auto elapsed = std::chrono::system_clock::now().time_since_epoch();
  return std::chrono::duration<double, std::milli>(elapsed).count();
}

js::Root<Blob> slice_blob(Blob& blob, std::optional<js::Clamp<std::int64_t>> start,
                          std::optional<js::Clamp<std::int64_t>> end,
                          const std::optional<std::string>& type) {
  const std::string& bytes = blob.data()->bytes;
  const auto clamped = [size = std::ssize(bytes)](std::ptrdiff_t index) {
    return std::clamp<std::ptrdiff_t>(index < 0 ? size + index : index, 0, size);
  };
  const std::ptrdiff_t from = start ? clamped(*start) : 0;
  const std::ptrdiff_t to = end ? clamped(*end) : std::ssize(bytes);
  return make_blob(bytes.substr(from, std::max(to, from) - from), type);
}

auto blob_reader(js::Value (*convert)(std::string_view bytes)) {
  return [convert](Blob& blob) {
    js::Promise promise = js::Promise::pending();
    GlobalScope::current().queue_task(
        loop::TaskSource::networking, "read a Blob",
        [promise, convert, data = blob.data()] { promise.resolve(convert(data->bytes)); });
    return promise;
  };
}

}  // namespace

File::File(std::shared_ptr<const BlobData> data, std::string name, std::optional<double> modified)
    : Blob(std::move(data)),
      name_(std::move(name)),
      last_modified_(std::trunc(modified.value_or(milliseconds_since_epoch()))) {}

void bind_blob() {
  js::Binder<FileList>(kWeb)
      .kind(js::Interface::Kind::indexed)
      .getter("length", &FileList::length)
      .method("item", [](FileList& list, unsigned index) {
        return index < list.length() ? list.files[index] : nullptr;
      });
  js::Binder<File>(js::kEverywhere)
      .constructor(construct_file)
      .cloneable(save_file, revive_file)
      .getter("name", &File::name)
      .getter("lastModified", &File::last_modified);
  js::Binder<Blob>(js::kEverywhere)
      .constructor(construct_blob)
      .cloneable([](const Blob& blob) { return js::CloneFields{blob.data()->bytes, blob.data()->type}; },
                 [](const js::CloneFields& fields) { return make_blob(fields[0], fields[1]); })
      .getter("size", [](Blob& blob) { return blob.data()->bytes.size(); })
      .getter("type", [](Blob& blob) { return blob.data()->type; })
      .method("slice", slice_blob)
      .method("arrayBuffer", blob_reader(js::make_array_buffer))
      .method("bytes", blob_reader(js::make_uint8_array))
      .method("stream", [](Blob& blob) { return ReadableStream::of_bytes(blob.data()->bytes); })
      .method("text",
              blob_reader([](std::string_view bytes) { return js::Value::string(encoding::decode(bytes)); }));
}

}  // namespace bulkhead::web
