#include "renderer-process/web/services/fetch/body.h"

#include "common/text.h"
#include "renderer-process/encoding/decoder.h"
#include "renderer-process/js/binder.h"
#include "renderer-process/js/built_ins.h"
#include "renderer-process/web/scope/global_scope.h"
#include "renderer-process/web/services/fetch/form_body.h"

namespace bulkhead::web {
namespace {

// As much as the browser lets through from a server. It stops a script's endless stream.
constexpr std::size_t kLargestCollectedBody = std::size_t{256} << 20;

using ConvertBody = js::Value (*)(const BlobData&);

class ConvertingCollector final : public BodyCollector {
 public:
  ConvertingCollector(const js::Promise& result, ConvertBody convert, std::string type)
      : BodyCollector(result), convert_(convert), type_(std::move(type)) {}

 private:
  void on_collected(std::string bytes) override {
    const auto data = std::make_shared<const BlobData>(std::move(bytes), type_);
    GlobalScope::current().queue_task(loop::TaskSource::networking, "a body has been read",
                                      [result = promise(), convert = convert_, data] {
                                        try {
                                          result.resolve(convert(*data));
                                        } catch (const js::Exception& exception) {
                                          if (!exception.is_termination) result.reject(exception.value);
                                        }
                                      });
  }

  ConvertBody convert_;
  std::string type_;
};

auto body_reader(ConvertBody convert) {
  return [convert](Body& body) {
    js::Promise result = js::Promise::pending();
    const std::string type = body.headers.content_type();
    js::make<ConvertingCollector>(result, convert, type)->collect(body);
    return result;
  };
}

}  // namespace

void Body::trace(js::Tracer& tracer) const {
  tracer(&headers);
  tracer(stream);
}

void Body::check_usable() const {
  if (is_used() || (stream != nullptr && stream->is_locked()))
    throw js::type_error("the body has already been read");
}

void Body::set_body(const BodyInit& init) {
  const auto* whole = std::get_if<WholeBodyInit>(&init);
  stream = whole != nullptr ? ReadableStream::of_bytes(extract_body(*whole, headers)).get()
                            : std::get<js::Root<ReadableStream>>(init).get();
  check_usable();
}

void Body::share_body_with(Body& clone) {
  check_usable();
  if (stream == nullptr) return;
  const std::vector<js::Root<ReadableStream>> branches = tee(*stream);
  stream = branches[0].get();
  clone.stream = branches[1].get();
}

void Body::move_body_to(Body& heir) {
  check_usable();
  const std::vector<js::Root<ReadableStream>> branches = tee(*stream);
  heir.stream = branches[1].get();
  branches[0]->cancel({}).mark_as_handled();
  stream->read();
}

void BodyCollector::collect(Body& body) {
  body.check_usable();
  if (body.stream == nullptr) return close();
  body.stream->lock(*this);
  body.stream->read();
}

void BodyCollector::write(const js::Value& chunk) {
  const std::optional<std::string> bytes = js::bytes_of(chunk);
  if (!bytes) return fail(js::type_error("a chunk of the body is not a Uint8Array").value);
  if (bytes_.size() + bytes->size() > kLargestCollectedBody) {
    return fail(
        js::type_error(fmt::format("the body is larger than {} MiB", kLargestCollectedBody >> 20)).value);
  }
  bytes_ += *bytes;
}

void BodyCollector::close() {
  if (!has_failed_) on_collected(std::exchange(bytes_, {}));
}

void BodyCollector::fail(const js::Value& error) {
  std::string().swap(bytes_);
  if (!std::exchange(has_failed_, true)) promise().reject(error);
}

std::string extract_body(const WholeBodyInit& init, Headers& headers) {
  BlobData body;
  if (const auto* buffer = std::get_if<js::BufferSource>(&init)) {
    body.bytes = buffer->bytes();
  } else if (const auto* blob = std::get_if<js::Root<Blob>>(&init)) {
    body = *(*blob)->data();
  } else if (const auto* form = std::get_if<js::Root<FormData>>(&init)) {
    EncodedForm encoded = encode_multipart((*form)->entries());
    body = {std::move(encoded.bytes), std::move(encoded.content_type)};
  } else if (const auto* params = std::get_if<js::Root<SearchParams>>(&init)) {
    body = {(*params)->serialize(), "application/x-www-form-urlencoded;charset=UTF-8"};
  } else {
    body = {std::get<js::UsvString>(init), "text/plain;charset=UTF-8"};
  }
  if (!body.type.empty() && !headers.get("Content-Type")) headers.set("Content-Type", body.type);
  return std::move(body.bytes);
}

js::Promise read_as_array_buffer(Body& body) {
  return body_reader([](const BlobData& data) { return js::make_array_buffer(data.bytes); })(body);
}

void bind_body() {
  js::Binder<Body>(0)
      .kind(js::Interface::Kind::mixin)
      .getter("headers", [](Body& body) { return &body.headers; })
      .getter("body", [](Body& body) { return body.stream; })
      .getter("bodyUsed", &Body::is_used)
      .method("arrayBuffer", read_as_array_buffer)
      .method("bytes", body_reader([](const BlobData& data) { return js::make_uint8_array(data.bytes); }))
      .method("blob", body_reader([](const BlobData& data) {
                return js::make<Blob>(std::make_shared<const BlobData>(data.bytes, to_ascii_lower(data.type)))
                    .value();
              }))
      .method("formData", body_reader([](const BlobData& data) { return parse_form_body(data).value(); }))
      .method("json", body_reader([](const BlobData& data) {
                return js::parse_json(encoding::decode_utf8(data.bytes));
              }))
      .method("text",
              body_reader([](const BlobData& data) { return js::to_js(encoding::decode_utf8(data.bytes)); }));
}

}  // namespace bulkhead::web
