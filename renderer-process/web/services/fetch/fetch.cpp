// fetch(): https://fetch.spec.whatwg.org/#fetch-method

#include "common/http_rules.h"
#include "common/text.h"
#include "renderer-process/js/binder.h"
#include "renderer-process/js/built_ins.h"
#include "renderer-process/js/web_assembly.h"
#include "renderer-process/web/services/fetch/bindings.h"
#include "renderer-process/web/services/fetch/request_and_response.h"
#include "renderer-process/web/services/network/network_scope.h"

namespace bulkhead::web {
namespace {

// One call of fetch(), from its start to the end of the response's body.
class FetchCall final : public StreamSource {
 public:
  FetchCall(NetworkScope& scope, RequestObject& request, const js::Promise& result)
      : scope_(scope), request_(request), result_(result.value()) {}

  void trace(js::Tracer& tracer) const override {
    tracer(&scope_);
    tracer(&request_);
    tracer(result_);
    tracer(body_);
  }

  void follow_signal() {
    if (request_.signal == nullptr) return;
    if (request_.signal->aborted()) return end_with(request_.signal->reason());
    request_.signal->add_algorithm(signal_key(), js::Value::of(this),
                                   [](const js::Value& self, const js::Value& reason) {
                                     static_cast<FetchCall*>(self.cell())->end_with(reason);
                                   });
  }

  void start(std::string body) {
    if (!result().is_pending()) return;
    msg::Request details = request_.details;
    details.headers = request_.headers.list();
    if (request_.stream != nullptr) details.body = std::move(body);
    id_ = scope_.fetcher().stream(
        std::move(details), js::calling_line(),
        [self = js::Root(this)](const ResponsePart& part) {
          std::visit([&](const auto& each) { self->receive(each); }, part);
        },
        request_.integrity);
  }

 private:
  void receive(const msg::ResponseStarted& head) {
    const js::Root<ResponseObject> response = ResponseObject::from_network(head);
    // A response that has no body is still followed to its end, which resource timing records.
    if (head.status != 0 && !is_null_body_status(head.status) && request_.details.method != "HEAD") {
      response->stream = &js::lazily(body_);
      body_->make_byte_stream();
      body_->set_source(*this);
    }
    result().resolve(response.value());
  }

  void receive(const msg::BodyChunk& chunk) {
    if (body_ == nullptr) return stop();
    if (chunk.bytes.empty()) return;
    queued_bytes_ += chunk.bytes.size();
    body_->enqueue(js::make_uint8_array(chunk.bytes));
  }

  void receive(const msg::RequestFinished& end) {
    if (end.error) {
      // The cause is for the user alone: it may tell where another origin redirected to.
      scope_.print(msg::ConsoleLevel::error, fmt::format("fetch() of {:.200} failed: {}",
                                                         request_.details.url.href(), end.error->message));
      return end_with(js::type_error("Failed to fetch").value);
    }
    stop();
    if (body_ != nullptr) body_->close();
  }

  void pull() override { scope_.fetcher().acknowledge(id_, std::exchange(queued_bytes_, 0)); }

  // Once the whole body is here the signal no longer holds this call, yet an abort still discards that body.
  void before_read() override {
    if (request_.signal != nullptr && request_.signal->aborted()) body_->fail(request_.signal->reason());
  }

  js::Value cancel(const js::Value& /*reason*/) override {
    stop();
    return {};
  }

  void end_with(const js::Value& error) {
    stop();
    if (body_ != nullptr) body_->fail(error);
    if (result().is_pending()) result().reject(error);
  }

  void stop() {
    scope_.fetcher().cancel(id_);
    if (request_.signal != nullptr) request_.signal->remove_algorithm(signal_key());
  }

  js::Promise result() const { return js::Promise(result_.get()); }
  std::uint64_t signal_key() const { return reinterpret_cast<std::uintptr_t>(this); }

  NetworkScope& scope_;
  RequestObject& request_;
  js::Traced result_;
  ReadableStream* body_ = nullptr;
  ResourceFetcher::StreamId id_;
  std::size_t queued_bytes_ = 0;
};

// A request's body is sent whole.
class UploadCollector final : public BodyCollector {
 public:
  UploadCollector(const js::Promise& result, FetchCall& call) : BodyCollector(result), call_(call) {}

  void trace(js::Tracer& tracer) const override {
    BodyCollector::trace(tracer);
    tracer(&call_);
  }

 private:
  void on_collected(std::string bytes) override { call_.start(std::move(bytes)); }

  FetchCall& call_;
};

js::Promise start_fetch(NetworkScope& scope, const RequestInfo& input, const RequestInit& init) {
  const js::Root<RequestObject> request = RequestObject::construct(input, init);
  js::Promise result = js::Promise::pending();
  const js::Root<FetchCall> call = js::make<FetchCall>(scope, *request, result);
  call->follow_signal();
  js::make<UploadCollector>(result, *call)->collect(*request);
  return result;
}

// https://webassembly.github.io/spec/web-api/#compile-a-potential-webassembly-response
js::Promise read_web_assembly(const js::Value& source) {
  auto* response = js::as<ResponseObject>(source.cell());
  if (response == nullptr) throw js::type_error("the source of a module is not a Response");
  const std::string type = response->headers.get("Content-Type").value_or(js::ByteString());
  if (!equals_ignoring_case(trim(type), "application/wasm"))
    throw js::type_error(fmt::format("the response's type is '{}', not 'application/wasm'", type));
  if (response->details.status / 100 != 2)
    throw js::type_error(fmt::format("the response has HTTP status {}", response->details.status));
  return read_as_array_buffer(*response);
}

}  // namespace

void bind_fetch() {
  bind_headers();
  bind_body();
  bind_request_and_response();
  js::read_web_assembly_response = read_web_assembly;
  js::Binder<NetworkScope>(0).only_in(kWeb).method("fetch", start_fetch);
}

}  // namespace bulkhead::web
