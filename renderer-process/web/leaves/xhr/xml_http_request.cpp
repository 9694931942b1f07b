// https://xhr.spec.whatwg.org/. Departs from the standard, in that an upload's progress is reported once,
// when the response starts.

#include <charconv>
#include <map>

#include "common/http_rules.h"
#include "common/mime_type.h"
#include "common/text.h"
#include "renderer-process/web/leaves/xhr/bindings.h"
#include "renderer-process/web/leaves/xhr/xhr_bodies.h"
#include "renderer-process/web/services/fetch/request_and_response.h"
#include "renderer-process/web/services/network/network_scope.h"
#include "renderer-process/web/values/events/event_kinds.h"
#include "renderer-process/web/values/events/progress_event.h"

namespace bulkhead::web {
namespace {

// The cause is for the user alone: it may tell where another origin redirected to.
void print_failure(GlobalScope& scope, const Url& url, const Error& cause) {
  scope.print(msg::ConsoleLevel::error,
              fmt::format("XMLHttpRequest for {:.200} failed: {}", url.href(), cause.message));
}

class XhrEventTarget : public dom::EventTarget {
 public:
  BULKHEAD_INTERFACE("XMLHttpRequestEventTarget", &EventTarget::own_interface)

  void report_progress(const char* type, std::uint64_t loaded, std::uint64_t total) {
    fire_progress(*this, type, loaded, total);
  }
};

class XhrUpload final : public XhrEventTarget {
 public:
  BULKHEAD_INTERFACE("XMLHttpRequestUpload", &XhrEventTarget::own_interface)
};

class XmlHttpRequest final : public XhrEventTarget {
 public:
  BULKHEAD_INTERFACE("XMLHttpRequest", &XhrEventTarget::own_interface)

  enum class State { unsent, opened, headers_received, loading, done };

  explicit XmlHttpRequest(NetworkScope& scope) : scope_(scope) {}

  void trace(js::Tracer& tracer) const override {
    EventTarget::trace(tracer);
    tracer(&scope_);
    tracer(request_headers_);
    tracer(upload_);
    tracer(head_);
    tracer(converted_);
  }

  void open(const js::ByteString& method, const js::UsvString& url, bool is_async);
  void set_request_header(const js::ByteString& name, const js::ByteString& value);
  void send(const std::optional<js::Nullable<XhrBodyInit>>& body);
  void abort();

  State state() const { return state_; }
  std::uint32_t timeout() const { return timeout_ms_; }
  void set_timeout(std::uint32_t milliseconds);
  XhrResponseType response_type() const { return response_type_; }
  void set_response_type(XhrResponseType type);

  ResponseObject::Details details() const {
    return head_ != nullptr ? head_->details : ResponseObject::Details{.status = 0};
  }
  std::optional<js::ByteString> header(const std::string& name) const;
  js::ByteString all_headers() const;
  std::string response_text() const;
  js::Value response();
  js::Value response_xml();
  XhrUpload* upload() { return &js::lazily(upload_); }
  bool with_credentials() const { return with_credentials_; }
  void set_with_credentials(bool with_credentials);
  void override_type(const std::string& type);

 private:
  void check_fully_active() const;
  void check_ready_to_send() const;
  void check_not_loading() const;
  void refuse_in_page_if(bool is_synchronous) const;
  void end_upload(std::initializer_list<const char*> events, bool has_succeeded);
  void send_synchronously(msg::Request request);
  void schedule_timeout();
  void receive(const ResponsePart& part);
  void finish();
  void fail_with(const char* event);
  void stop();
  void forget_response();
  void change_state(State state);
  void fire_progress(const char* type);
  XhrResponse received() const {
    const std::string sent_type = head_ != nullptr ? head_->headers.content_type() : "";
    return {body_, overriding_type_.value_or(sent_type), sent_type, details().url};
  }
  bool is_in_window() const { return scope_.interface().name == "Window"; }
  bool wants_text() const {
    return response_type_ == XhrResponseType::unset || response_type_ == XhrResponseType::text;
  }

  NetworkScope& scope_;
  State state_ = State::unsent;
  msg::Request request_;
  Headers* request_headers_ = nullptr;
  XhrUpload* upload_ = nullptr;
  std::optional<std::size_t> upload_bytes_;  // Set until the upload's end has been reported.
  bool with_credentials_ = false;
  bool is_synchronous_ = false;
  bool is_sent_ = false;
  std::uint64_t attempt_ = 0;  // A listener can stop a request, and start another, in the middle of any step.
  ResourceFetcher::StreamId id_;

  std::uint32_t timeout_ms_ = 0;
  TimePoint sent_at_;
  loop::TaskId timeout_task_;

  XhrResponseType response_type_ = XhrResponseType::unset;
  std::optional<std::string> overriding_type_;
  ResponseObject* head_ = nullptr;
  std::string body_;
  js::Traced converted_;
};

void XmlHttpRequest::open(const js::ByteString& method, const js::UsvString& url, bool is_async) {
  check_fully_active();
  if (!is_http_token(method)) throw js::dom_exception("SyntaxError", "the method is not valid");
  if (is_forbidden_method(method)) throw js::dom_exception("SecurityError", "the method is not allowed");
  const Url parsed = scope_.parse_url(url);
  const bool is_synchronous = !is_async;
  if (timeout_ms_ != 0 || response_type_ != XhrResponseType::unset) refuse_in_page_if(is_synchronous);
  stop();
  forget_response();
  request_ = {.url = parsed,
              .mode = msg::RequestMode::cors,
              .destination = msg::Destination::xhr_data,
              .method = normalize_method(method),
              .referrer = scope_.environment().url};
  request_headers_ = js::make<Headers>(Headers::Guard::request).get();
  is_synchronous_ = is_synchronous;
  upload_bytes_.reset();
  if (state_ != State::opened) change_state(State::opened);
}

void XmlHttpRequest::check_fully_active() const {
  if (scope_.is_shut_down()) throw js::dom_exception("InvalidStateError", "the request's document has gone");
}

void XmlHttpRequest::check_ready_to_send() const {
  if (state_ != State::opened || is_sent_)
    throw js::dom_exception("InvalidStateError", "the request is not open, or was sent");
}

void XmlHttpRequest::check_not_loading() const {
  if (state_ >= State::loading)
    throw js::dom_exception("InvalidStateError", "the response is already arriving");
}

void XmlHttpRequest::refuse_in_page_if(bool is_synchronous) const {
  if (!is_synchronous || !is_in_window()) return;
  throw js::dom_exception("InvalidAccessError",
                          "a page's synchronous request has no timeout or responseType");
}

void XmlHttpRequest::set_with_credentials(bool with_credentials) {
  if (state_ != State::unsent) check_ready_to_send();
  with_credentials_ = with_credentials;
}

void XmlHttpRequest::override_type(const std::string& type) {
  check_not_loading();
  overriding_type_ = MimeType::parse(type) ? type : std::string(kUnknownMimeType);
}

void XmlHttpRequest::set_request_header(const js::ByteString& name, const js::ByteString& value) {
  check_ready_to_send();
  if (!is_http_token(name) || !is_header_value(trim_http_whitespace(value))) {
    throw js::dom_exception("SyntaxError", "the header is not valid");
  }
  request_headers_->append(name, value);
}

void XmlHttpRequest::send(const std::optional<js::Nullable<XhrBodyInit>>& body) {
  check_fully_active();
  check_ready_to_send();
  msg::Request request = request_;
  if (body && *body && request.method != "GET" && request.method != "HEAD") {
    request.body = extract_xhr_body(**body, *request_headers_);
  }
  request.headers = request_headers_->list();
  if (with_credentials_) request.credentials = msg::CredentialsMode::include;
  if (is_synchronous_) return send_synchronously(std::move(request));

  is_sent_ = true;
  if (request.body && upload_ != nullptr) upload_bytes_ = request.body->size();
  sent_at_ = scope_.agent().loop().now();
  id_ = scope_.fetcher().stream(std::move(request), js::calling_line(),
                                [self = js::Root(this)](const ResponsePart& part) { self->receive(part); });
  schedule_timeout();
  const std::uint64_t attempt = attempt_;
  fire_progress("loadstart");
  if (attempt == attempt_ && upload_bytes_) upload_->report_progress("loadstart", 0, *upload_bytes_);
}

void XmlHttpRequest::end_upload(std::initializer_list<const char*> events, bool has_succeeded) {
  const std::optional<std::size_t> size = std::exchange(upload_bytes_, std::nullopt);
  if (!size) return;
  const std::size_t sent = has_succeeded ? *size : 0;
  for (const char* type : events) {
    upload_->report_progress(type, sent, sent);
  }
}

void XmlHttpRequest::send_synchronously(msg::Request request) {
  msg::ResponseStarted head;
  std::optional<Error> error;
  scope_.fetcher().stream_synchronously(std::move(request), !is_in_window(), [&](const ResponsePart& part) {
    if (const auto* started = std::get_if<msg::ResponseStarted>(&part)) head = *started;
    if (const auto* chunk = std::get_if<msg::BodyChunk>(&part)) body_ += chunk->bytes;
    if (const auto* end = std::get_if<msg::RequestFinished>(&part)) error = end->error;
  });
  if (error) {
    forget_response();
    state_ = State::done;
    print_failure(scope_, request_.url, *error);
    throw js::dom_exception("NetworkError", "the request failed");
  }
  head_ = ResponseObject::from_network(head).get();
  finish();
}

void XmlHttpRequest::abort() {
  if (is_sent_) fail_with("abort");
  if (state_ != State::done) return;
  state_ = State::unsent;
  forget_response();
}

void XmlHttpRequest::set_timeout(std::uint32_t milliseconds) {
  refuse_in_page_if(is_synchronous_);
  timeout_ms_ = milliseconds;
  schedule_timeout();
}

void XmlHttpRequest::schedule_timeout() {
  scope_.tasks().cancel(std::exchange(timeout_task_, {}));
  if (!is_sent_ || timeout_ms_ == 0) return;
  timeout_task_ = scope_.tasks().post_at({.source = loop::TaskSource::networking,
                                          .name = "XMLHttpRequest's time-out",
                                          .steps = [self = js::Root(this)] { self->fail_with("timeout"); }},
                                         sent_at_ + std::chrono::milliseconds(timeout_ms_));
}

void XmlHttpRequest::receive(const ResponsePart& part) {
  const std::uint64_t attempt = attempt_;
  if (const auto* head = std::get_if<msg::ResponseStarted>(&part)) {
    end_upload({"progress", "load", "loadend"}, true);
    if (attempt != attempt_) return;
    head_ = ResponseObject::from_network(*head).get();
    change_state(State::headers_received);
  } else if (const auto* chunk = std::get_if<msg::BodyChunk>(&part)) {
    body_ += chunk->bytes;
    set_outside_bytes(body_.size());
    scope_.fetcher().acknowledge(id_, chunk->bytes.size());
    change_state(State::loading);
    if (attempt == attempt_) fire_progress("progress");
  } else if (const std::optional<Error>& error = std::get<msg::RequestFinished>(part).error) {
    // The event cannot say why.
    print_failure(scope_, request_.url, *error);
    fail_with("error");
  } else {
    finish();
  }
}

void XmlHttpRequest::finish() {
  stop();
  change_state(State::done);
  fire_progress("load");
  fire_progress("loadend");
}

void XmlHttpRequest::fail_with(const char* event) {
  stop();
  forget_response();
  change_state(State::done);
  end_upload({event, "loadend"}, false);
  fire_progress(event);
  fire_progress("loadend");
}

void XmlHttpRequest::stop() {
  ++attempt_;
  is_sent_ = false;
  scope_.fetcher().cancel(std::exchange(id_, {}));
  schedule_timeout();
}

void XmlHttpRequest::forget_response() {
  head_ = nullptr;
  body_.clear();
  converted_ = js::Value();
}

void XmlHttpRequest::change_state(State state) {
  state_ = state;
  fire("readystatechange");
}

void XmlHttpRequest::fire_progress(const char* type) {
  std::uint64_t total = 0;
  const std::string length =
      header("Content-Encoding") ? js::ByteString() : header("Content-Length").value_or(js::ByteString());
  std::from_chars(length.data(), length.data() + length.size(), total);
  report_progress(type, body_.size(), total);
}

void XmlHttpRequest::set_response_type(XhrResponseType type) {
  if (type == XhrResponseType::document && !is_in_window()) return;
  check_not_loading();
  refuse_in_page_if(is_synchronous_);
  response_type_ = type;
}

std::optional<js::ByteString> XmlHttpRequest::header(const std::string& name) const {
  return head_ != nullptr && is_http_token(name) ? head_->headers.get(name) : std::nullopt;
}

js::ByteString XmlHttpRequest::all_headers() const {
  js::ByteString lines;
  if (head_ == nullptr) return lines;
  // Unlike Headers, this sorts by the upper-case names, which puts "_" after the letters.
  std::map<std::string, std::string> sorted;
  for (const auto& [name, value] : head_->headers.combined()) {
    sorted.emplace(to_ascii_upper(name), fmt::format("{}: {}\r\n", name, value));
  }
  for (const auto& [key, line] : sorted) {
    lines += line;
  }
  return lines;
}

std::string XmlHttpRequest::response_text() const {
  if (!wants_text()) throw js::dom_exception("InvalidStateError", "responseType is not text");
  return received().text();
}

js::Value XmlHttpRequest::response() {
  if (wants_text()) return js::to_js(response_text());
  if (state_ != State::done || head_ == nullptr) return js::Value::null();
  if (converted_.get().is_undefined()) converted_ = received().converted_to(response_type_);
  return converted_.get();
}

js::Value XmlHttpRequest::response_xml() {
  if (response_type_ == XhrResponseType::document) return response();
  if (response_type_ != XhrResponseType::unset)
    throw js::dom_exception("InvalidStateError", "responseType is not document");
  if (state_ != State::done || head_ == nullptr) return js::Value::null();
  if (converted_.get().is_undefined()) converted_ = received().document(false);
  return converted_.get();
}

}  // namespace

void bind_xml_http_request() {
  using Self = XmlHttpRequest;
  js::Binder<Self>(kWeb)
      .constructor([] { return js::make<Self>(NetworkScope::current()); })
      .constant("UNSENT", 0)
      .constant("OPENED", 1)
      .constant("HEADERS_RECEIVED", 2)
      .constant("LOADING", 3)
      .constant("DONE", 4)
      .method(
          "open",
          [](Self& self, const js::ByteString& method, const js::UsvString& url) {
            self.open(method, url, true);
          },
          &Self::open)
      .method("setRequestHeader", &Self::set_request_header)
      .method("send", &Self::send)
      .method("abort", &Self::abort)
      .method("overrideMimeType", &Self::override_type)
      .method("getResponseHeader", &Self::header)
      .method("getAllResponseHeaders", &Self::all_headers)
      .attribute("timeout", &Self::timeout, &Self::set_timeout)
      .attribute("responseType", &Self::response_type, &Self::set_response_type)
      .attribute("withCredentials", &Self::with_credentials, &Self::set_with_credentials)
      .getter("upload", &Self::upload)
      .getter("readyState", &Self::state)
      .getter("status", [](Self& self) { return self.details().status; })
      .getter("statusText", [](Self& self) { return self.details().status_text; })
      .getter("responseURL", [](Self& self) { return self.details().url; })
      .getter("responseText", &Self::response_text)
      .getter("response", &Self::response)
      .only_in(kWindow)
      .getter("responseXML", &Self::response_xml);
  js::Binder<XhrUpload>{kWeb};
  js::Binder<XhrEventTarget>{kWeb};
  bind_event_handlers(Self::own_interface, {"readystatechange"});
  bind_event_handlers(XhrEventTarget::own_interface,
                      {"loadstart", "progress", "load", "error", "abort", "timeout", "loadend"});
}

}  // namespace bulkhead::web
