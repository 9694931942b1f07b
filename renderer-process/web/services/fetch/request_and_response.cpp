#include "renderer-process/web/services/fetch/request_and_response.h"

#include "common/enum_names.h"
#include "common/http_rules.h"
#include "common/text.h"
#include "renderer-process/js/binder.h"
#include "renderer-process/js/built_ins.h"
#include "renderer-process/web/scope/global_scope.h"

namespace bulkhead::web {
namespace {

using Guard = Headers::Guard;

// C++ keeps the word "default" to itself.
template <typename Enum>
std::string request_option_name(Enum value) {
  const std::string name = enum_name(value);
  return name == "standard" ? "default" : name;
}

template <typename Enum>
void read_request_option(const js::Value& init, const char* option, Enum& target) {
  const std::optional<std::string> given = js::option<std::string>(init, option);
  if (!given) return;
  for (const auto& [name, value] : enum_values_by_name<Enum>()) {
    target = value;
    if (request_option_name(value) == given) return;
  }
  throw js::type_error(fmt::format("\"{}\" is not a valid value for {}", shorten(*given, 64), option));
}

Url parse_request_url(const std::string& text) {
  const Result<Url> url = Url::parse(text, GlobalScope::current().base_url());
  if (!url) throw js::type_error(url.error().message);
  if (url->has_credentials()) throw js::type_error("the URL includes a user name or a password");
  return *url;
}

// A referrer of another origin means the page's own URL, and an empty one means none.
void read_referrer_options(const js::Value& init, RequestObject& request) {
  msg::Request& details = request.details;
  if (const std::optional<std::string> policy = js::option<std::string>(init, "referrerPolicy")) {
    details.referrer_policy.reset();
    if (!policy->empty()) read_request_option(init, "referrerPolicy", details.referrer_policy.emplace());
  }
  const std::optional<std::string> given = js::option<std::string>(init, "referrer");
  if (!given) return;
  const Environment& page = GlobalScope::current().environment();
  details.referrer = given->empty() ? Url() : parse_request_url(*given);
  request.referrer = given->empty() ? "" : details.referrer.href();
  if (given->empty() || Origin::of(details.referrer) == page.origin) return;
  details.referrer = page.url;
  request.referrer = RequestObject::kOwnReferrer;
}

void read_request_options(const js::Value& init, msg::Request& details) {
  read_request_option(init, "mode", details.mode);
  read_request_option(init, "credentials", details.credentials);
  read_request_option(init, "cache", details.cache);
  read_request_option(init, "redirect", details.redirect);
  if (details.cache == msg::CacheMode::only_if_cached && details.mode != msg::RequestMode::same_origin)
    throw js::type_error("only-if-cached needs the same-origin mode");
  details.method = normalize_method(js::option<std::string>(init, "method").value_or(details.method));
  if (!is_http_token(details.method) || is_forbidden_method(details.method) ||
      (details.mode == msg::RequestMode::no_cors && !is_cors_safelisted_method(details.method))) {
    throw js::type_error(fmt::format("the method \"{}\" is not allowed", shorten(details.method, 64)));
  }
}

js::Root<RequestObject> clone_request(RequestObject& request) {
  js::Root<RequestObject> clone = js::make<RequestObject>(*request.headers.copy());
  clone->details = request.details;
  clone->referrer = request.referrer;
  clone->signal = request.signal;
  request.share_body_with(*clone);
  return clone;
}

js::Root<ResponseObject> empty_response(const js::Value& init) {
  const ResponseObject::Details details{
      .status = js::option<int>(init, "status").value_or(200),
      .status_text = js::option<std::string>(init, "statusText").value_or("")};
  if (details.status < 200 || details.status > 599)
    throw js::range_error("the status is not from 200 to 599");
  if (!is_header_value(details.status_text))
    throw js::type_error("the statusText has a line break or a null");
  js::Root<ResponseObject> response = js::make<ResponseObject>(*js::make<Headers>(Guard::response), details);
  response->headers.fill(init.get("headers"));
  return response;
}

void set_response_body(ResponseObject& response, const js::Value& body) {
  if (is_null_body_status(response.details.status)) throw js::type_error("this status cannot have a body");
  response.set_body(body);
}

js::Root<ResponseObject> construct_response(const js::Value& body, const js::Value& init) {
  js::Root<ResponseObject> response = empty_response(init);
  if (!body.is_nullish()) set_response_body(*response, body);
  return response;
}

js::Root<ResponseObject> json_response(const js::Value& data, const js::Value& init) {
  js::Root<ResponseObject> response = empty_response(init);
  if (!response->headers.get("Content-Type")) response->headers.set("Content-Type", "application/json");
  set_response_body(*response, js::to_js(js::to_json(data)));
  return response;
}

js::Root<ResponseObject> immutable_response(std::vector<msg::Header> headers,
                                            const ResponseObject::Details& details) {
  return js::make<ResponseObject>(*js::make<Headers>(Guard::immutable, std::move(headers)), details);
}

js::Root<ResponseObject> redirect_response(const std::string& url, std::optional<int> status) {
  if (!is_redirect_status(status.value_or(302))) throw js::range_error("the status is not a redirect");
  return immutable_response({{"Location", parse_request_url(url).href()}}, {.status = status.value_or(302)});
}

js::Root<ResponseObject> clone_response(ResponseObject& response) {
  js::Root<ResponseObject> clone = js::make<ResponseObject>(*response.headers.copy(), response.details);
  response.share_body_with(*clone);
  return clone;
}

}  // namespace

js::Root<RequestObject> RequestObject::construct(const js::Value& input, const js::Value& init) {
  RequestObject* original = js::as<RequestObject>(input.cell());
  msg::Request details = original != nullptr
                             ? original->details
                             : msg::Request{.url = parse_request_url(input.to_string()),
                                            .mode = msg::RequestMode::cors,
                                            .destination = msg::Destination::data,
                                            .referrer = GlobalScope::current().environment().url};
  read_request_options(init, details);
  const Guard guard = details.mode == msg::RequestMode::no_cors ? Guard::request_no_cors : Guard::request;
  js::Root<RequestObject> request = js::make<RequestObject>(*js::make<Headers>(guard));
  request->details = details;
  if (original != nullptr) request->referrer = original->referrer;
  read_referrer_options(init, *request);

  const js::Value given_headers = init.get("headers");
  request->headers.fill(given_headers.is_undefined() && original != nullptr ? js::to_js(original->headers)
                                                                            : given_headers);
  const js::Value given_signal = init.get("signal");
  request->signal = given_signal.is_undefined() && original != nullptr
                        ? original->signal
                        : js::from_js<dom::AbortSignal*>(given_signal);

  const js::Value body = init.get("body");
  const bool inherits_body = body.is_nullish() && original != nullptr && original->stream != nullptr;
  if (body.is_nullish() && !inherits_body) return request;
  if (details.method == "GET" || details.method == "HEAD")
    throw js::type_error("a GET or HEAD request cannot have a body");
  if (inherits_body) {
    original->share_body_with(*request);
    original->stream->cancel({}).mark_as_handled();  // It has been used.
  } else {
    if (js::as<ReadableStream>(body.cell()) != nullptr && js::option<std::string>(init, "duplex") != "half")
      throw js::type_error("a stream as the body needs duplex: \"half\"");
    request->set_body(body);
  }
  return request;
}

js::Root<ResponseObject> ResponseObject::from_network(const msg::ResponseStarted& head) {
  return immutable_response(head.headers, {.type = enum_name(head.type),
                                           .url = head.status == 0 ? "" : head.url.without_fragment().href(),
                                           .status = head.status,
                                           .status_text = latin1_to_text(head.status_text),
                                           .is_redirected = head.is_redirected});
}

void bind_request_and_response() {
  js::Binder<RequestObject>(kWeb)
      .constructor(RequestObject::construct)
      .getter("url", [](RequestObject& self) { return self.details.url.href(); })
      .getter("method", [](RequestObject& self) { return self.details.method; })
      .getter("mode", [](RequestObject& self) { return request_option_name(self.details.mode); })
      .getter("credentials",
              [](RequestObject& self) { return request_option_name(self.details.credentials); })
      .getter("cache", [](RequestObject& self) { return request_option_name(self.details.cache); })
      .getter("redirect", [](RequestObject& self) { return request_option_name(self.details.redirect); })
      .getter("referrer", [](RequestObject& self) { return self.referrer; })
      .getter("referrerPolicy",
              [](RequestObject& self) {
                return self.details.referrer_policy ? enum_name(*self.details.referrer_policy) : "";
              })
      .getter("signal", [](RequestObject& self) { return &js::lazily(self.signal); })
      .method("clone", clone_request);
  js::Binder<ResponseObject>(kWeb)
      .constructor(construct_response)
      .getter("type", [](ResponseObject& self) { return self.details.type; })
      .getter("url", [](ResponseObject& self) { return self.details.url; })
      .getter("redirected", [](ResponseObject& self) { return self.details.is_redirected; })
      .getter("status", [](ResponseObject& self) { return self.details.status; })
      .getter("ok", [](ResponseObject& self) { return self.details.status / 100 == 2; })
      .getter("statusText", [](ResponseObject& self) { return self.details.status_text; })
      .method("clone", clone_response)
      .static_method("json", json_response)
      .static_method("redirect", redirect_response)
      .static_method("error", [] { return immutable_response({}, {.type = "error", .status = 0}); });
}

}  // namespace bulkhead::web
